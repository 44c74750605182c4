90 OPEN#3,ser1
100 a%="2.6":s$="abc":PRINT#3,a%;s$("2.6");"2.6" DIV 1;"2.6"&&7
110 a%=" -12x":PRINT#3,a%:a$=1/3:PRINT#3,a$;LEN(a$)
120 PRINT#3,"END":CLOSE#3
