100 OPEN#3,ser1
110 REMark A filter that adds 1 to each byte on its way from its first channel to its second
120 a=ALCHP(64):RESTORE:FOR i=0 TO 38 STEP 2:READ w:POKE_W a+i,w
130 DATA 30463,8303,2,28673,20035,19072,26124,20993,8303,6,28677,20035,24808,29439,30208,28677,20033,0,0,0
140 SEXEC mdv2_next,a,40,100:OPEN_NEW#4,mdv2_in:PRINT#4,"HAL";:CLOSE#4
150 EW mdv2_next,mdv2_in,mdv2_out:OPEN_IN#4,mdv2_out:BGET#4,x,y,z:CLOSE#4:PRINT#3,CHR$(x);CHR$(y);CHR$(z)
160 EW mdv2_next,mdv2_in TO mdv2_next TO mdv2_next,#3:PRINT#3
170 PRINT#3,"END":CLOSE#3
