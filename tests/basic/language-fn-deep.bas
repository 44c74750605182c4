90 OPEN#3,ser1
100 PRINT#3,sum(150);" ";ack(2,3);" ";stars$(40)
110 PRINT#3,((((((((((((((((((((1+1)*2)+1)*2)+1)*2)+1)*2)+1)*2)+1)*2)+1)*2)+1)*2)+1)*2)+1)*2)
120 down 300:PRINT#3,"down"
130 DEFine FuNction sum(n)
140 IF n=0:RETurn 0
150 RETurn n+sum(n-1)
160 END DEFine
170 DEFine FuNction ack(m,n)
180 IF m=0:RETurn n+1
190 IF n=0:RETurn ack(m-1,1)
200 RETurn ack(m-1,ack(m,n-1))
210 END DEFine
220 DEFine FuNction stars$(n)
230 IF n=0:RETurn ""
240 RETurn (n MOD 10)&stars$(n-1)
250 END DEFine
260 DEFine PROCedure down(n):IF n:down n-1:END IF :END DEFine
270 PRINT#3,"END":CLOSE#3
