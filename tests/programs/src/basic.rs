//! Seeded SuperBASIC programs that print to SER1, for comparing one ROM with another.
//!
//! They raise no error and always end: values pass through `lim` or `cut$` before they are kept.

use fastrand::Rng;

const START: [&str; 5] = [
    "OPEN #3,ser1",
    "DIM v(4),m%(3,3),w$(3,8)",
    "a=1:b=-2.5:c=40:i%=3:j%=-7",
    "s$='Sinclair':t$='ql 84':p$='abcDEF12'",
    "FOR k=0 TO 3:w$(k)=p$(k+1 TO)",
];

const DEFINITIONS: [&str; 17] = [
    "DEFine FuNction lim(x)",
    "IF ABS(x)>999:RETurn 999/x",
    "RETurn x",
    "END DEFine",
    "DEFine FuNction cut$(x$)",
    "IF LEN(x$)>12:RETurn x$(3 TO 9)",
    "RETurn x$",
    "END DEFine",
    "DEFine FuNction sum(n)",
    "IF n<1:RETurn 0:ELSE RETurn n+sum(n-1)",
    "END DEFine",
    "DEFine PROCedure swap(x,y)",
    "LOCal a",
    "a=x",
    "x=y",
    "y=a",
    "END DEFine",
];

/// The program of a seed, which ends by running the statement `last`.
pub fn program(seed: u64, last: &str) -> String {
    let mut writer = Writer {
        rng: Rng::with_seed(seed),
        lines: START.map(String::from).into(),
    };
    writer.block(12, 2);
    let end = [
        "PRINT #3,a!b!c!i%!j%!s$!t$!v!m%(1)!w$\\'END'",
        "CLOSE #3",
        last,
    ];
    let lines = writer
        .lines
        .iter()
        .map(String::as_str)
        .chain(end)
        .chain(DEFINITIONS);
    (1..)
        .zip(lines)
        .map(|(number, line)| format!("{number}0 {line}\n"))
        .collect()
}

/// A line of SuperBASIC's words in no order, which is seldom well formed. None can change memory
/// or wait for ever.
pub fn nonsense(rng: &mut Rng) -> String {
    const WORDS: &str = "PRINT IF THEN ELSE END FOR TO STEP NEXT SELect ON REMAINDER DEFine PROCedure \
        FuNction LOCal RETurn DIM DATA READ RESTORE LET EXIT WHEN ERRor LIST RENUM DLINE CLEAR NEW LEN \
        CHR$ FILL$ DIMN INSTR NOT AND MOD a b% s$ v( ( ) ) , , ; : : = = < + - * / ^ & && ~~ # ! \\ ' \"x\" \
        0 1 10 32768 1E600 .5";
    let words: Vec<_> = WORDS.split_whitespace().collect();
    let line = (0..rng.usize(1..10)).map(|_| words[rng.usize(..words.len())]);
    line.collect::<Vec<_>>().join(" ")
}

struct Writer {
    rng: Rng,
    lines: Vec<String>,
}

impl Writer {
    /// One of some forms, which are parted by two spaces. In it, `@n` becomes a number, `@s` a
    /// string, `@i` an integer and `@k` an index from 0 to 3.
    fn fill(&mut self, forms: &str, depth: u32) -> String {
        let forms: Vec<_> = forms.split("  ").collect();
        let mut parts = forms[self.rng.usize(..forms.len())].split('@');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (kind, rest) = part.split_at(1);
            text += &match kind {
                "n" => self.number(depth),
                "s" => self.string(depth),
                "i" => self.fill("i%  j%  7  -3  255  INT(lim(@n))", depth),
                _ => self.fill("0  1  2  3  (i% MOD 4)  (INT(lim(@n)) MOD 4)", 0),
            };
            text += rest;
        }
        text
    }

    fn number(&mut self, depth: u32) -> String {
        match depth.min(self.rng.u32(..4)) {
            0 => self.fill("a  b  c  i%  j%  0  1  2  10  .1  3.75  1234567  1E-3  PI  v(2)  m%(1,2)  '12'*1", 0),
            1 => self.fill(
                "@n+@n  @n-@n  @n*@n  (@n)*(@n)  @n/(ABS(@n)+1)  (-(@n))  (@n<@n)  (@n>=@n)  (@n==@n)  \
                 (@n AND @n)  (@n OR @n)  (@n XOR @n)  (NOT @n)  (lim(@n))^2  (ABS(lim(@n))+1)^.5",
                depth - 1,
            ),
            _ => self.fill(
                "(@i DIV 3)  (@i MOD 7)  (@i DIV -4)  (@i&&@i)  (@i||@i)  (@i^^@i)  SQRT(ABS(@n))  SIN(lim(@n))  \
                 COS(lim(@n))  ATAN(@n)  LN(ABS(@n)+2)  EXP(lim(@n)/99)  LEN(@s)  CODE(@s)  (@s INSTR @s)  \
                 ((@s)<(@s))  ((@s)=(@s))  ((@s)==(@s))  v(@k)  m%(@k,@k)  sum(@k)  DIMN(w$,2)",
                depth - 1,
            ),
        }
    }

    fn string(&mut self, depth: u32) -> String {
        match depth.min(self.rng.u32(..2)) {
            0 => self.fill(
                "s$  t$  p$  ''  'a'  'Ab'  'x10'  'x9'  w$(1)  p$(2 TO 4)",
                0,
            ),
            _ => self.fill(
                "@s&@s  (''&(@n))  p$(@k+1)  p$(@k+1 TO)  p$(@k+1 TO @k+4)  w$(@k)  w$(@k,1 TO 3)  \
                 CHR$(65+@k)  FILL$('ab',@k)  cut$(@s&'')",
                depth - 1,
            ),
        }
    }

    fn simple(&mut self) -> String {
        self.fill(
            "PRINT #3,@n  PRINT #3,@n;' ';@n  PRINT #3,@s  PRINT #3,'<';@s;'>';@n  a=lim(@n)  b=lim(@n)  \
             LET c=lim(@n)  i%=lim(@n)  j%=lim(@n)  v(@k)=lim(@n)  m%(@k,@k)=lim(@n)  s$=cut$(@s&'')  \
             t$=cut$(@s&'')  w$(@k)=@s  p$(@k+1 TO 5)=@s  swap a,b  swap v(@k),c  swap (a),c",
            2,
        )
    }

    fn line(&mut self, forms: &str) {
        let line = self.fill(forms, 2);
        self.lines.push(line);
    }

    fn block(&mut self, length: u32, depth: u32) {
        (0..length).for_each(|_| self.statement(depth));
    }

    fn statement(&mut self, depth: u32) {
        const RANGES: &str = "1 TO 3  3 TO 1 STEP -1  0 TO 1 STEP .4  2,5 TO 6  2 TO 1  1 TO @k";
        let (first, second) = (self.simple(), self.simple());
        match if depth == 0 {
            self.rng.u32(..6)
        } else {
            self.rng.u32(..10)
        } {
            0..4 => self.lines.push(first),
            4 => self.line(&format!(
                "IF @n THEN {first}:ELSE {second}  IF @n:{first}:{second}"
            )),
            5 => {
                let range = self.fill(RANGES, 0);
                self.lines.push(format!("FOR k={range}:{first}:PRINT #3,k"));
            }
            6 => {
                self.line("IF @n  IF @n THEN");
                self.block(2, depth - 1);
                self.line("ELSE");
                self.block(1, depth - 1);
                self.line("END IF");
            }
            7 => {
                let range = self.fill(RANGES, 0);
                self.line(&format!("FOR f{depth}={range}"));
                self.block(2, depth - 1);
                self.line(&format!(
                    "IF @n:EXIT f{depth}  IF @n:NEXT f{depth}  PRINT #3,f{depth}"
                ));
                self.line(&format!("END FOR f{depth}"));
            }
            8 => {
                self.line(&format!("n{depth}=0"));
                self.line(&format!("REPeat r{depth}"));
                self.line(&format!("n{depth}=n{depth}+1:IF n{depth}>2:EXIT r{depth}"));
                self.block(2, depth - 1);
                self.line(&format!("END REPeat r{depth}"));
            }
            _ => {
                self.line("q=@k");
                self.line("SELect ON q");
                self.line(&format!("ON q=0:{first}  =1,3:{first}"));
                self.line("=1 TO 2");
                self.block(1, 0);
                self.line(&format!("=REMAINDER :{second}"));
                self.line("END SELect");
            }
        }
    }
}
