//! `--profile`: where the clocks went. Every instruction is counted, and none is sampled.

mod flame_graph;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::AddAssign;

use qleap_machine::{CLOCKS_PER_FRAME, Step};

use crate::calls::Calls;
use crate::probe::Probe;

const FUNCTIONS_SHOWN: usize = 25;
const LINES_SHOWN: usize = 10;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub clocks: u64,
    /// How many of them were lost to contention.
    pub waits: u64,
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.clocks += other.clocks;
        self.waits += other.waits;
    }
}

/// The site and the target of each call, the outermost first.
type Chain = Vec<(u32, u32)>;

pub struct Report {
    pub table: Vec<String>,
    /// An SVG picture.
    pub flame_graph: String,
}

#[derive(Default)]
pub struct Profile {
    /// For each chain of calls, the cost of each instruction at its end.
    chains: BTreeMap<Chain, HashMap<u32, Cost>>,
    /// The chain under way is kept out of the map, since most steps leave it as it is.
    current: (Chain, HashMap<u32, Cost>),
    changes: Option<u64>,
}

impl Profile {
    pub fn follow(&mut self, step: &Step, calls: &Calls) {
        if self.changes.replace(calls.changes) != Some(calls.changes) {
            self.enter(calls.stack.iter().map(|it| (it.site, it.target)).collect());
        }
        *self.current.1.entry(step.pc).or_default() += Cost {
            clocks: step.clocks.into(),
            waits: step.waits.into(),
        };
    }

    fn enter(&mut self, chain: Chain) {
        self.chains.extend([std::mem::take(&mut self.current)]);
        let costs = self.chains.remove(&chain).unwrap_or_default();
        self.current = (chain, costs);
    }

    pub fn finish(mut self, probe: &Probe) -> Report {
        self.chains.extend([self.current]);
        let mut stacks: BTreeMap<Vec<String>, Cost> = BTreeMap::new();
        let mut lines: BTreeMap<String, Cost> = BTreeMap::new();
        for (chain, costs) in &self.chains {
            for (&pc, &cost) in costs {
                *stacks.entry(names(probe, chain, pc)).or_default() += cost;
                if let Some(line) = probe.line(pc) {
                    let place = format!("{}:{}", line.file.name, line.number);
                    *lines.entry(place).or_default() += cost;
                }
            }
        }
        Report {
            table: tables(&stacks, lines),
            flame_graph: flame_graph::draw(&stacks),
        }
    }
}

/// The functions that led to `pc`, the outermost first.
fn names(probe: &Probe, chain: &Chain, pc: u32) -> Vec<String> {
    let addresses = chain.iter().map(|&(site, _)| site).chain([pc]);
    let targets = [None].into_iter().chain(chain.iter().map(|it| Some(it.1)));
    let mut names = Vec::new();
    for (address, target) in addresses.zip(targets) {
        names.push(match (probe.routine(address), target) {
            (Some(routine), _) => routine.name.clone(),
            _ if probe.is_rom(address) => "the ROM".into(),
            (None, Some(start)) if !probe.is_rom(start) => format!("${start:05x}"),
            (None, _) => "the program".into(),
        });
        names.extend(probe.function(address).map(String::from));
    }
    names.dedup();
    names
}

fn tables(stacks: &BTreeMap<Vec<String>, Cost>, lines: BTreeMap<String, Cost>) -> Vec<String> {
    let mut table = Vec::new();
    let mut whole = Cost::default();
    let mut own: BTreeMap<&String, Cost> = BTreeMap::new();
    let mut with_callees: BTreeMap<&String, u64> = BTreeMap::new();
    for (stack, &cost) in stacks {
        whole += cost;
        *own.entry(&stack[stack.len() - 1]).or_default() += cost;
        for name in stack.iter().collect::<BTreeSet<_>>() {
            *with_callees.entry(name).or_default() += cost.clocks;
        }
    }
    let share = |part: u64, of: u64| format!("{:.1}%", 100.0 * part as f64 / of.max(1) as f64);
    let columns = |Cost { clocks, waits }| {
        let (of_whole, lost) = (share(clocks, whole.clocks), share(waits, clocks));
        format!("{clocks:12} {of_whole:>7} {lost:>11}")
    };
    table.push(format!(
        "{} clocks in {:.1} frames, {} of them lost to contention",
        whole.clocks,
        whole.clocks as f64 / f64::from(CLOCKS_PER_FRAME),
        share(whole.waits, whole.clocks)
    ));
    table.push("".into());
    table.push("      clocks   share  contention  with callees  function".into());
    for (name, cost) in dearest(own, FUNCTIONS_SHOWN) {
        let total = share(with_callees[name], whole.clocks);
        table.push(format!("{} {total:>13}  {name}", columns(cost)));
    }
    if !lines.is_empty() {
        table.push("".into());
        table.push("      clocks   share  contention  line".into());
    }
    for (place, cost) in dearest(lines, LINES_SHOWN) {
        table.push(format!("{}  {place}", columns(cost)));
    }
    table
}

fn dearest<T>(costs: BTreeMap<T, Cost>, count: usize) -> Vec<(T, Cost)> {
    let mut costs: Vec<_> = costs.into_iter().collect();
    costs.sort_by_key(|(_, cost)| Reverse(cost.clocks));
    costs.truncate(count);
    costs
}
