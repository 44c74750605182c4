100 OPEN#3,ser1
110 DATA_USE mdv2_:RESTORE:FOR i=1 TO 5:READ n$:OPEN_NEW#4,n$:CLOSE#4
120 DATA "ab_bas","ab_txt","cd_bas","x_y_bas","abc"
130 WDIR#3,ab:PRINT#3:WDIR#3,ab_:PRINT#3:WDIR#3,_bas:PRINT#3:WDIR#3,mdv2_x__bas:STAT#3,mdv2_
140 PRINT#3,"END":CLOSE#3
