90 OPEN#3,ser1
100 DIM m(2,3),k%(2,2,2)
110 FOR i=0 TO 2
120 FOR j=0 TO 3:m(i,j)=i*10+j
130 END FOR i
140 twice m(1):twice m(0 TO 2,3):PRINT#3,m;
150 PRINT#3,"|";m(2)(1):k%(1,2,1)=5.5:PRINT#3,k%(1);
160 PRINT#3,"|"
170 DEFine PROCedure twice(v)
180 LOCal i
190 FOR i=0 TO DIMN(v):v(i)=v(i)*2
200 END DEFine
210 PRINT#3,"END":CLOSE#3
