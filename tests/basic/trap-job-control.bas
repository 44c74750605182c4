1 OPEN #3,ser1:stub=RESPR(512):r=stub+18:b=stub+64:RESTORE:FOR i=0 TO 16 STEP 2:READ w:POKE_W stub+i,w
2 DATA 19450,16,19669,783,20033,18645,783,28672,20085
3 DEFine PROCedure trap(n,k,v1,v2,v3,p0,p1)
4 POKE stub+9,64+n:POKE_L r,k:POKE_L r+4,v1:POKE_L r+8,v2:POKE_L r+12,v3:POKE_L r+16,p0:POKE_L r+20,p1:CALL stub
5 d0=PEEK_L(r):d1=PEEK_L(r+4):d2=PEEK_L(r+8):d3=PEEK_L(r+12):a0=PEEK_L(r+16):a1=PEEK_L(r+20)
6 END DEFine
7 DEFine PROCedure put_text(t$):POKE_W b,LEN(t$):FOR i=1 TO LEN(t$):POKE b+1+i,CODE(t$(i))
8 END DEFine
10 trap 1,1,0,16,100,0,0:j=d1:p=a0:POKE_W p,24830:trap 1,1,j,16,100,0,0:c=d1:trap 1,1,0,16,100,0,0:o=d1
20 n=0:REPeat walk:trap 1,2,n,0,0,0,0:PRINT #3,PEEK_W(r+6)!PEEK_W(r+10):n=d1:IF n=0:EXIT walk
30 trap 1,10,j,8,0,0,0:PRINT #3,d0:trap 1,10,j,8,0,0,0:PRINT #3,d0:trap 1,4,j,0,0,0,0:PRINT #3,d0
40 trap 1,24,3000,c,0,0,0:h=a0:PRINT #3,d0!PEEK_L(h-8)=c:high=PEEK_L(163852)
50 trap 1,8,j,0,3,0,b:POKE b,0:trap 1,5,j,0,0,0,0:PRINT #3,d0!PEEK_L(163852)<high:trap 1,9,c,0,0,0,0:PRINT #3,d0
60 trap 1,4,o,0,0,0,0:PRINT #3,d0!PEEK_L(163860)=PEEK_L(163868):trap 1,5,0,0,0,0,0:PRINT #3,d0
70 trap 1,18,1234,0,0,0,0:PRINT #3,d0:trap 1,24,1E6,0,0,0,0:PRINT #3,d0:trap 1,37,0,0,0,0,0:PRINT #3,d0
80 PRINT #3,"END":CLOSE #3
