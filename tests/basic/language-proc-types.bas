90 OPEN#3,ser1
100 x%=1:t 1 DIV 1:t "a" INSTR "a":t LEN("a"):t g%:t (x%):t 2.5:PRINT#3,"|"
110 PRINT#3,ff&"x";" ";gg$+1;" ";g%
120 few 1:few 1,2,3
130 DEFine PROCedure t(v):v=1.25:PRINT#3,v;" ";:END DEFine
140 DEFine FuNction g%:RETurn 2.5:END DEFine
150 DEFine FuNction ff:RETurn "12ab":END DEFine
160 DEFine FuNction gg$:RETurn 1/4:END DEFine
170 DEFine PROCedure few(p,q):q=5:PRINT#3,p+q:END DEFine
180 PRINT#3,"END":CLOSE#3
