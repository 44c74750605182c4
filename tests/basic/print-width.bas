100 OPEN#3,ser1
110 WIDTH#3,20:PRINT#3,1,2,3,4,5,6
120 PRINT#3,"abcdefg"!"abcdefg"!"abcdefg"!"abcd"!"x"
130 PRINT#3,FILL$("x",30),"y"!"z"
140 WIDTH#3,80:PRINT#3,"a"!:PRINT#3,!"b"!!"c",!"d";!"e"!;"f"!""!"g"!,"h"
150 PRINT#3,1,2,3,4,5,6,7,8,9,10,11,12
160 PRINT#3,"abc";TO 2;"d";TO 9;"e"
170 PRINT#3,"END":CLOSE#3
