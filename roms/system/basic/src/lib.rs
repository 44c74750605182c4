//! SuperBASIC's interpreter.
#![no_std]
