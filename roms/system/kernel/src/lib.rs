//! QDOS's memory, jobs, channels and traps.
#![no_std]
