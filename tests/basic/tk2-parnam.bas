100 OPEN#3,ser1
110 x=1:s$="text":look x,s$:look 2,mdv1_file
120 PRINT#3,"END":CLOSE#3
130 DEFine PROCedure look(a,b)
140 PRINT#3,"[";PARNAM$(1);"][";PARNAM$(2);"][";PARSTR$(b,2);"]"
150 END DEFine
