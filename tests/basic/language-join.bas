90 OPEN#3,ser1
100 a$="odd":b$="even":n=12
110 PRINT#3,a$&b$;" ";b$&a$;" ";n&a$;" ";a$&n;" ";n&n;" ";""&"";a$&""&a$
120 c$="":FOR i=1 TO 200:c$=c$&i
130 PRINT#3,LEN(c$);c$(480 TO)
140 PRINT#3,"END":CLOSE#3
