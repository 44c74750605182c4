//! The host's sound card.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig, SupportedBufferSize};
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

pub struct Audio {
    speaker: Speaker,
    playback: Arc<Mutex<Playback>>,
    _stream: cpal::Stream,
}

impl Audio {
    pub fn open() -> Result<Self, AudioError> {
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
        let stream = build(&device, config, Arc::clone(&playback))?;
        stream.play()?;
        Ok(Self {
            speaker: Speaker::default(),
            playback,
            _stream: stream,
        })
    }

    pub fn play(&mut self, edges: &[SoundEdge]) {
        let rate = lock(&self.playback).rate_for_frame();
        let samples = self.speaker.frame(edges, rate);
        lock(&self.playback).push(samples);
    }
}

fn build_stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    playback: Arc<Mutex<Playback>>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels);
    let fill = move |output: &mut [T], _: &_| {
        let frames = output.chunks_mut(channels);
        for (sample, frame) in lock(&playback).take(frames.len()).zip(frames) {
            frame.fill(T::from_sample(sample));
        }
    };
    // cpal recovers from an underrun by itself, and a card that is unplugged just falls silent.
    device.build_output_stream(config, fill, |_| {}, None)
}

fn lock(playback: &Mutex<Playback>) -> MutexGuard<'_, Playback> {
    playback.lock().unwrap_or_else(PoisonError::into_inner)
}
