//! The host's sound card.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize,
};
use qleap_machine::SoundEdge;

use qleap_session::playback::Playback;
use qleap_session::speaker::Speaker;

#[derive(Debug, thiserror::Error)]
pub enum AudioError {
    #[error("no sound device was found")]
    NoDevice,
    #[error("the sound device wants {0} samples")]
    Format(SampleFormat),
    #[error(transparent)]
    Stream(#[from] cpal::Error),
}

/// A card's default buffer can be seconds long, so it is asked to take 10 ms at a time.
const HELPINGS_PER_SECOND: u32 = 100;

/// When a device has gone, the default one is looked for after this many frames, over and over.
const FRAMES_BETWEEN_TRIES: u32 = 100;

pub struct Audio {
    speaker: Speaker,
    output: Following<Output>,
}

impl Audio {
    pub fn open() -> Result<Self, AudioError> {
        Ok(Self {
            speaker: Speaker::default(),
            output: Following::Open(Output::open()?),
        })
    }

    pub fn play(&mut self, edges: &[SoundEdge]) {
        let is_lost = |it: &Output| it.is_lost.load(Ordering::Relaxed);
        if let Some(output) = self.output.get(is_lost, || Output::open().ok()) {
            let rate = lock(&output.playback).rate_for_frame();
            let samples = self.speaker.frame(edges, rate);
            lock(&output.playback).push(samples);
        }
    }
}

/// A stream to whichever device is the default.
enum Following<T> {
    Open(T),
    Lost { frames_to_wait: u32 },
}

impl<T> Following<T> {
    /// Call this once for each frame.
    fn get(&mut self, is_lost: impl Fn(&T) -> bool, open: impl Fn() -> Option<T>) -> Option<&T> {
        match self {
            Self::Open(stream) if is_lost(stream) => *self = Self::Lost { frames_to_wait: 0 },
            Self::Open(stream) => return Some(stream),
            Self::Lost { frames_to_wait: 0 } => {
                let frames_to_wait = FRAMES_BETWEEN_TRIES - 1;
                *self = open().map_or(Self::Lost { frames_to_wait }, Self::Open);
            }
            Self::Lost { frames_to_wait } => *frames_to_wait -= 1,
        }
        None
    }
}

struct Output {
    playback: Arc<Mutex<Playback>>,
    is_lost: Arc<AtomicBool>,
    _stream: cpal::Stream,
}

impl Output {
    fn open() -> Result<Self, AudioError> {
        // ALSA would print its own account of a missing card, eight lines long.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();

        let host = cpal::available_hosts()
            .into_iter()
            .find_map(|id| cpal::host_from_id(id).ok());
        let device = host
            .and_then(|host| host.default_output_device())
            .ok_or(AudioError::NoDevice)?;
        let supported = device
            .default_output_config()
            .or(Err(AudioError::NoDevice))?;
        let mut config = supported.config();
        config.sample_rate = config.sample_rate.min(Speaker::MAX_RATE);
        if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            config.buffer_size =
                BufferSize::Fixed((config.sample_rate / HELPINGS_PER_SECOND).clamp(min, max));
        }

        let playback = Arc::new(Mutex::new(Playback::new(config.sample_rate)));
        let build = match supported.sample_format() {
            SampleFormat::F32 => build_stream::<f32>,
            SampleFormat::F64 => build_stream::<f64>,
            SampleFormat::I32 => build_stream::<i32>,
            SampleFormat::I24 => build_stream::<cpal::I24>,
            SampleFormat::I16 => build_stream::<i16>,
            SampleFormat::U16 => build_stream::<u16>,
            SampleFormat::U8 => build_stream::<u8>,
            other => return Err(AudioError::Format(other)),
        };
        let is_lost = Arc::default();
        let stream = build(&device, config, Arc::clone(&playback), Arc::clone(&is_lost))?;
        stream.play()?;
        Ok(Self {
            playback,
            is_lost,
            _stream: stream,
        })
    }
}

fn build_stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    playback: Arc<Mutex<Playback>>,
    is_lost: Arc<AtomicBool>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let fill = move |output: &mut [T], _: &_| {
        let frames = output.chunks_mut(channels);
        for (sample, frame) in lock(&playback).take(frames.len()).zip(frames) {
            frame.fill(T::from_sample(sample));
        }
    };
    // cpal recovers from an underrun by itself. On Windows a new default device ends the stream.
    let on_error = move |error: cpal::Error| {
        if let ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable = error.kind() {
            is_lost.store(true, Ordering::Relaxed);
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}

fn lock(playback: &Mutex<Playback>) -> MutexGuard<'_, Playback> {
    playback.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_stream_gives_way_to_the_default_device_as_soon_as_there_is_one() {
        let mut following = Following::Open("speakers");
        let mut frames_until = |default: Option<&'static str>| {
            let mut frames = 0..3 * FRAMES_BETWEEN_TRIES;
            frames.find(|_| {
                following
                    .get(|&it| Some(it) != default, || default)
                    .is_some()
            })
        };
        assert_eq!(frames_until(Some("speakers")), Some(0));
        assert_eq!(frames_until(Some("headphones")), Some(2));
        assert_eq!(frames_until(None), None);
        assert!(frames_until(Some("speakers")).unwrap() <= FRAMES_BETWEEN_TRIES);
    }
}
