90 OPEN#3,ser1
100 DIM keep%(9):a$="":b$="":c$="zz"
110 FOR i=1 TO 150
120 a$=FILL$("a",i MOD 37+1):b$=a$&i:c$=b$&c$(1 TO LEN(c$) DIV 2+(i=1)*0)&"."
130 keep%(i MOD 10)=LEN(c$):DIM w(i MOD 7)
140 END FOR i
150 PRINT#3,keep%!
160 PRINT#3,\c$
170 PRINT#3,"END":CLOSE#3
