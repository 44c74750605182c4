90 OPEN#3,ser1
100 DIM a(3):a(3)=9:walk 3:PRINT#3,a(3);DIMN(a)
110 DEFine PROCedure walk(n)
120 LOCal a(n),s$(n+1),i
130 FOR i=0 TO n:a(i)=n
140 s$="abcdefg":IF n:walk n-1
150 PRINT#3,a(n);DIMN(a);s$
160 END DEFine
170 PRINT#3,"END":CLOSE#3
