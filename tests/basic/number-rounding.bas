100 OPEN#3,ser1
110 DIM v(0):v(0)=0:RANDOMISE 9:a=RESPR(8)
120 FOR i=1 TO 40
130 x=(RND-.5)*3^RND(4)/7:y=(RND-.5)*3^RND(4)/7
140 show x+y:show x-y:show x*y:show x/y:PRINT#3
150 END FOR i
160 PRINT#3,"END":CLOSE#3
170 DEFine PROCedure show(n)
180 LOCal m,e:m=ABS(n):e=0
190 REPeat up:IF m>=2^29:EXIT up:ELSE m=m*2:e=e+1
200 PRINT#3,HEX$(m*2,32);"/";e;" ";
210 END DEFine
