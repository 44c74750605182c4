//! Ordinary Rust in a program of the SDK's.
#![no_std]

extern crate alloc;

use alloc::{format, vec::Vec};
use core::hint::black_box;

use ql_sdk::{Ql, log};

ql_sdk::entry!(main);

fn main(_: Ql) {
    let fractions = Vec::from_iter((1..4).map(|it| format!("{:.2}", 1.0 / black_box(it) as f32)));
    log!("{fractions:?} {}", black_box(u128::MAX) / 3);
    black_box(Vec::<u8>::with_capacity(3000));
}
