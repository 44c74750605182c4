//! Going back in time. Input arrives only between frames, so any recent step can be reached again
//! from a copy of the machine as its frame began.

use std::collections::VecDeque;

use qleap_machine::Machine;

use super::stops::{Stop, Stops};
use crate::probe::Probe;

/// Two seconds, at a megabyte each.
const FRAMES: usize = 100;

#[derive(Clone)]
pub struct Scene {
    pub machine: Machine,
    pub probe: Probe,
}

impl Scene {
    pub fn of(machine: &Machine, probe: &Probe) -> Self {
        Self {
            machine: machine.clone(),
            probe: probe.clone(),
        }
    }

    fn step(&mut self) {
        self.machine.step();
        self.probe.follow(&self.machine);
    }
}

#[derive(Default)]
pub struct History(VecDeque<Scene>);

impl History {
    /// Call this whenever the machine has been changed from outside.
    pub fn keep(&mut self, scene: Scene) {
        self.0
            .pop_back_if(|last| last.probe.steps == scene.probe.steps);
        if self.0.len() == FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(scene);
    }

    /// The scene after this many steps, or the earliest that is known.
    fn seek(&self, steps: u64) -> Scene {
        let after = self.0.partition_point(|scene| scene.probe.steps <= steps);
        let mut scene = self.0[after.saturating_sub(1)].clone();
        while scene.probe.steps < steps {
            scene.step();
        }
        scene
    }

    pub fn step_back(&self, scene: &mut Scene, count: u64) -> Stop {
        let wanted = scene.probe.steps.checked_sub(count);
        *scene = self.seek(wanted.unwrap_or(0));
        match wanted == Some(scene.probe.steps) {
            true => Stop::Arrived,
            false => Stop::StartOfHistory,
        }
    }

    /// Goes back to the last breakpoint, or to just before the last access that is watched.
    pub fn run_back(&self, scene: &mut Scene, stops: &Stops) -> Stop {
        let (now, mut end) = (scene.probe.steps, scene.probe.steps);
        for start in self.0.iter().rev().filter(|start| start.probe.steps < now) {
            let (mut trial, mut last) = (start.clone(), None);
            while trial.probe.steps < end {
                trial.step();
                let steps = trial.probe.steps;
                last = stops
                    .watched(&trial.machine)
                    .map(|stop| (steps - 1, stop))
                    .or(last);
                let reached = stops
                    .reached(&trial.machine, &trial.probe)
                    .filter(|_| steps < now);
                last = reached.map(|stop| (steps, stop)).or(last);
            }
            if let Some((steps, stop)) = last {
                *scene = self.seek(steps);
                return stop;
            }
            end = start.probe.steps;
        }
        *scene = self.seek(0);
        Stop::StartOfHistory
    }

    /// Goes forwards through the past until something stops it, or as far as the present.
    pub fn replay(&self, scene: &mut Scene, stops: &Stops, present: u64) -> Option<Stop> {
        while scene.probe.steps < present {
            scene.step();
            let stop = stops.check(&scene.machine, &scene.probe);
            if let Ok(index) = self
                .0
                .binary_search_by_key(&scene.probe.steps, |it| it.probe.steps)
            {
                scene.clone_from(&self.0[index]);
            }
            if stop.is_some() {
                return stop;
            }
        }
        None
    }
}
