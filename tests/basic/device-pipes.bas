1 OPEN #3,ser1:stub=RESPR(512):r=stub+18:b=stub+64:RESTORE:FOR i=0 TO 16 STEP 2:READ w:POKE_W stub+i,w
2 DATA 19450,16,19669,783,20033,18645,783,28672,20085
3 DEFine PROCedure trap(n,k,v1,v2,v3,p0,p1)
4 POKE stub+9,64+n:POKE_L r,k:POKE_L r+4,v1:POKE_L r+8,v2:POKE_L r+12,v3:POKE_L r+16,p0:POKE_L r+20,p1:CALL stub
5 d0=PEEK_L(r):d1=PEEK_L(r+4):d2=PEEK_L(r+8):d3=PEEK_L(r+12):a0=PEEK_L(r+16):a1=PEEK_L(r+20)
6 END DEFine
7 DEFine PROCedure put_text(t$):POKE_W b,LEN(t$):FOR i=1 TO LEN(t$):POKE b+1+i,CODE(t$(i))
8 END DEFine
10 put_text "pipe_10":trap 2,1,-1,0,0,b,0:w=a0:put_text "pipe_":trap 2,1,-1,0,w,b,0:q=a0:PRINT #3,d0
20 trap 3,0,0,0,0,q,0:PRINT #3,d0:trap 3,1,0,0,5,q,0:PRINT #3,d0
30 put_text "abc"&CHR$(10)&"defgh":trap 3,7,0,9,0,w,b+2:PRINT #3,d0!d1!a1-b
40 trap 3,2,0,20,0,q,b:PRINT #3,d0!d1!PEEK(b):trap 3,2,0,2,0,q,b:PRINT #3,d0!d1
50 trap 2,2,0,0,0,w,0:trap 3,3,0,20,-1,q,b:PRINT #3,d0!d1:trap 3,5,0,0,0,w,0:PRINT #3,d0
60 trap 3,5,0,0,0,q,0:PRINT #3,d0:trap 2,2,0,0,0,q,0:PRINT #3,d0:trap 2,2,0,0,0,q,0:PRINT #3,d0
70 PRINT #3,"END":CLOSE #3
