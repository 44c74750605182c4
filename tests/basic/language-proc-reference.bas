90 OPEN#3,ser1
100 a=1:b=2:swap a,b:PRINT#3,a;b
110 swap (a),b:PRINT#3,a;b
120 DIM t(2):t(1)=7:swap t(1),t(2):PRINT#3,t(1);t(2)
130 give fresh:PRINT#3,fresh
140 s$="x":grow s$:grow s$:PRINT#3,s$
150 DIM d$(1,6):d$(1)="y":grow d$(1):PRINT#3,d$(1)
160 DEFine PROCedure swap(b,a)
170 LOCal c:c=a:a=b:b=c
180 END DEFine
190 DEFine PROCedure give(v):v=42:END DEFine
200 DEFine PROCedure grow(v$):v$=v$&"0123456789":END DEFine
210 PRINT#3,"END":CLOSE#3
