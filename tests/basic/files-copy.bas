100 OPEN#3,ser1
110 a=RESPR(1600):FOR i=0 TO 1499 STEP 4:POKE_L a+i,i
120 SEXEC mdv2_job,a,1500,300:COPY mdv2_job TO mdv2_two:COPY_N mdv2_job TO mdv2_bare
130 PRINT#3,FLEN(\mdv2_two)!FTYP(\mdv2_two)!FDAT(\mdv2_two)!FLEN(\mdv2_bare)!FTYP(\mdv2_bare)
140 LBYTES mdv2_two,a+8:PRINT#3,PEEK_L(a+1408)
150 PRINT#3,"END":CLOSE#3
