90 OPEN#3,ser1
100 DIM t(4)
110 FOR i=id(1) TO id(3) STEP id(2):t(id(i))=id(i)*2
120 PRINT#3,t;
130 IF id(1) THEN PRINT#3,"|if"
140 v=2:SELect ON v=id(1) TO id(2):PRINT#3,"select"
150 READ a:PRINT#3,a:DATA id(9)+1
160 DEFine FuNction id(n)
170 LOCal k
180 FOR k=1 TO 2:REMark
190 RETurn n
200 END DEFine
210 PRINT#3,"END":CLOSE#3
