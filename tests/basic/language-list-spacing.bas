90 OPEN#3,ser1
100 LIST#3,120 TO 170
110 GO TO 180
120   y = ( 1 ) : :x=.50+100
130 for i=1to 5step 2:if i=1then stop
140 go  to 1:gosub 2:endfor i
150 print"a"to 5,#2;!\
160 x=a$(1to 2)&'it"s':sel a
170 this is not basic
180 REMark
190 PRINT#3,"END":CLOSE#3
