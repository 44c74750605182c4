90 OPEN#3,ser1
100 a$="abcdef":a$(2)="XY":PRINT#3,a$
110 a$(3 TO 5)="1":PRINT#3,a$:a$(5 TO)=789:PRINT#3,a$
120 DIM z$(5):z$="ab":z$(4)="x":PRINT#3,"[";z$;"]";z$(0)
130 z$(1 TO 4)="wxyz":PRINT#3,"[";z$;"]"
140 PRINT#3,"END":CLOSE#3
