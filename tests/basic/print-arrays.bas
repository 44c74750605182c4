100 OPEN#3,ser1
110 DIM s$(2,4),m(1,1),n%(2),t$(6):s$(0)="ab":s$(1)="c":m(1,0)=2.5:n%(1)=-3:t$="word"
120 PRINT#3,s$:PRINT#3,s$!:PRINT#3,m;"x":PRINT#3,n%,"y":PRINT#3,t$;t$(2 TO 3);s$(0);s$(0,2)
140 PRINT#3,never,never$
150 PRINT#3,"END":CLOSE#3
