100 OPEN#3,ser1
110 RANDOMISE 2:c$="0019..aAbB _-"
120 FOR i=1 TO 60
130 a$=pick$:b$=a$(1 TO RND(1 TO LEN(a$)))&pick$:a$=a$&pick$
140 IF "." INSTR a$&b$ OR "_" INSTR a$&b$ OR " " INSTR a$&b$ OR "-" INSTR a$&b$:NEXT i
150 PRINT#3,a$!b$!a$<b$;a$=b$;a$==b$
160 END FOR i
170 PRINT#3,"END":CLOSE#3
180 DEFine FuNction pick$:RETurn c$(RND(1 TO 4))&c$(RND(7 TO 10))&c$(RND(1 TO 4))
