//! A profile as an SVG. Each function is as wide as its clocks and stands on its caller, and the
//! redder it is, the more of them went to contention.

use std::collections::BTreeMap;

use super::Cost;
use qleap_media::text::printable;

const WIDTH: f64 = 1200.0;
const ROW: usize = 18;
const CHARACTER: f64 = 7.3;

type Stack<'a> = (&'a Vec<String>, &'a Cost);

pub fn draw(stacks: &BTreeMap<Vec<String>, Cost>) -> String {
    let stacks: Vec<Stack> = stacks.iter().collect();
    let rows = stacks.iter().map(|(names, _)| names.len()).max();
    let mut graph = Graph {
        svg: String::new(),
        clocks: total(&stacks).clocks,
        height: ROW * rows.unwrap_or(1),
    };
    graph.add(&stacks, 0, 0.0);
    let Graph { svg, height, .. } = graph;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         font-family=\"monospace\" font-size=\"12\">\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" fill=\"white\"/>\n{svg}</svg>\n"
    )
}

fn total(stacks: &[Stack]) -> Cost {
    let mut total = Cost::default();
    stacks.iter().for_each(|&(_, &cost)| total += cost);
    total
}

struct Graph {
    svg: String,
    clocks: u64,
    height: usize,
}

impl Graph {
    /// The stacks are in order, and agree above `depth`.
    fn add(&mut self, stacks: &[Stack], depth: usize, mut x: f64) {
        for group in stacks.chunk_by(|a, b| a.0.get(depth) == b.0.get(depth)) {
            let Cost { clocks, waits } = total(group);
            let share = clocks as f64 / self.clocks as f64;
            let width = share * WIDTH;
            if let Some(name) = group[0].0.get(depth).filter(|_| width >= 0.2) {
                let (name, lost) = (printable(name), waits as f64 / clocks as f64);
                let room = ((width - 4.0) / CHARACTER) as usize;
                let last = name.rsplit("::").next().unwrap_or_default();
                let label: String = match room {
                    ..3 => String::new(),
                    _ if name.len() <= room => name.clone(),
                    _ => last.chars().take(room).collect(),
                };
                let y = self.height - ROW * (depth + 1);
                self.svg += &format!(
                    "<g><title>{}: {clocks} clocks, {:.1}%; {:.1}% of them lost to contention</title>\
                     <rect x=\"{x:.1}\" y=\"{y}\" width=\"{width:.1}\" height=\"{ROW}\" \
                     fill=\"rgb(255,{},90)\" stroke=\"white\"/>\
                     <text x=\"{:.1}\" y=\"{}\">{}</text></g>\n",
                    html_escape::encode_text(&name),
                    100.0 * share,
                    100.0 * lost,
                    (235.0 - 220.0 * lost) as u8,
                    x + 2.0,
                    y + 13,
                    html_escape::encode_text(&label),
                );
                self.add(group, depth + 1, x);
            }
            x += width;
        }
    }
}
