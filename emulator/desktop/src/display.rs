//! The host's window. It has the main thread, as macOS demands, and the QL runs on another.
//!
//! Xlib calls `exit` when its connection is lost, from inside any call, and so does macOS for Cmd+Q.
//! The QL's thread then finds the window closed, and `exit` waits for it to save and to finish its outputs.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use minifb::{ScaleMode, WindowOptions};
use qleap_session::pointer::Pointer;

use crate::canvas::Canvas;
use crate::error::{Error, Result};
use crate::keymap::{Event, Listener};
use crate::native::Native;
use crate::quirks::{Quirks, System};
use crate::scale;
use crate::surface::Surface;

/// While the QL's thread is busy, the window looks after itself this often.
const UPKEEP: Duration = Duration::from_millis(250);
/// As much as a main thread has.
const STACK: usize = 8 << 20;

/// What `exit` must let go of, and then wait for.
static LINK: Mutex<Option<(Sender<Reply>, Receiver<()>)>> = Mutex::new(None);

#[derive(Clone, Default, PartialEq)]
pub struct Look {
    pub title: String,
    pub is_full_screen: bool,
    pub is_soft: bool,
}

enum Request {
    Open { look: Look, width: usize },
    Dress(Look),
    Show(Canvas),
    Poll,
}

/// The events since the last, unless the window has been closed.
type Reply = Result<Option<Vec<Event>>>;

/// The window, as the QL's thread sees it.
pub struct Display {
    requests: Sender<Request>,
    replies: Receiver<Reply>,
}

impl Display {
    pub(crate) fn open(&self, look: Look, width: usize) -> Result<()> {
        self.ask(Request::Open { look, width }).map(drop)
    }

    pub(crate) fn dress(&self, look: Look) {
        let _ = self.requests.send(Request::Dress(look));
    }

    pub(crate) fn show(&self, canvas: Canvas) {
        let _ = self.requests.send(Request::Show(canvas));
    }

    /// The events since the last call, unless the window has been closed.
    pub(crate) fn poll(&self) -> Option<Vec<Event>> {
        self.ask(Request::Poll).ok()?
    }

    fn ask(&self, request: Request) -> Reply {
        let _ = self.requests.send(request);
        self.replies.recv().unwrap_or(Ok(None))
    }
}

/// Runs `work` on a thread of its own, and serves its window until it ends. The work must
/// tell of its own failures, since the process may end as soon as it has.
pub fn serve<T: Send>(work: impl FnOnce(&Display) -> T + Send) -> T {
    let ((requests, asked), (answers, replies)) = (mpsc::channel(), mpsc::channel());
    let (working, done) = mpsc::channel();
    *link() = Some((answers, done));
    wait_in_exit();
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, move || {
                let _working = working;
                work(&Display { requests, replies })
            })
            .expect("the host can start a thread");
        attend(&asked);
        worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn attend(requests: &Receiver<Request>) {
    let mut window: Option<Window> = None;
    loop {
        let reply = match (requests.recv_timeout(UPKEEP), &mut window) {
            (Err(RecvTimeoutError::Disconnected), _) => return,
            (Ok(Request::Open { look, width }), _) => {
                Window::open(look, width).map(|opened| window.replace(opened).and(None))
            }
            (Ok(Request::Poll), window) => Ok(window.as_mut().and_then(Window::poll)),
            (_, None) => continue,
            (request, Some(window)) => {
                match request {
                    Ok(Request::Dress(look)) => window.dress(look),
                    Ok(Request::Show(canvas)) => window.canvas = Some(canvas),
                    _ => {}
                }
                window.show();
                continue;
            }
        };
        if let Some((answers, _)) = &*link() {
            let _ = answers.send(reply);
        }
    }
}

fn link() -> std::sync::MutexGuard<'static, Option<(Sender<Reply>, Receiver<()>)>> {
    LINK.lock().unwrap_or_else(PoisonError::into_inner)
}

#[allow(
    unsafe_code,
    reason = "only libc can run code inside a library's call of `exit`"
)]
fn wait_in_exit() {
    #[cfg(unix)]
    {
        extern "C" fn wait() {
            let link = link().take();
            if let Some((answers, done)) = link {
                drop(answers);
                let _ = done.recv();
            }
        }
        // SAFETY: `wait` touches only a static, and does not call `exit`.
        unsafe { libc::atexit(wait) };
    }
}

struct Window {
    window: minifb::Window,
    native: Native,
    look: Look,
    canvas: Option<Canvas>,
    surface: Surface,
    keys: Receiver<Event>,
    quirks: Quirks,
    /// Those since the last poll.
    events: Vec<Event>,
    has_focus: bool,
}

impl Window {
    fn open(look: Look, width: usize) -> Result<Self> {
        let style = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let height = scale::height_at(width, Canvas::HEIGHT);
        let mut window = minifb::Window::new(&look.title, width, height, style)
            .map_err(|error| Error::Window(error.to_string()))?;
        // Its own limiter drifts, so the pacer does that job.
        window.set_target_fps(0);
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        window.update();
        let mut opened = Self {
            native: Native::of(&window),
            window,
            look: Look::default(),
            canvas: None,
            surface: Surface::default(),
            keys,
            quirks: Quirks::of(System::HOST),
            events: Vec::new(),
            has_focus: false,
        };
        opened.dress(look);
        Ok(opened)
    }

    fn dress(&mut self, look: Look) {
        self.window.set_title(&look.title);
        if look.is_full_screen != self.look.is_full_screen {
            self.native.set_full_screen(look.is_full_screen);
        }
        self.look = look;
    }

    fn show(&mut self) {
        let (size, now) = (self.window.get_size(), Instant::now());
        if let Some(canvas) = &self.canvas
            && let Some(pixels) = self.surface.refresh(canvas, (size, self.look.is_soft), now)
        {
            (self.window.update_with_buffer(pixels, size.0, size.1))
                .expect("the pixels are as many as the size says");
            self.collect();
        }
    }

    fn poll(&mut self) -> Option<Vec<Event>> {
        self.window.update();
        self.collect();
        (self.window.is_open()).then(|| std::mem::take(&mut self.events))
    }

    /// Follows each of minifb's updates, since the next forgets the wheel.
    fn collect(&mut self) {
        let mut keys = Vec::from_iter(self.keys.try_iter());
        let had_focus = std::mem::replace(&mut self.has_focus, self.native.has_focus(&self.window));
        keys.extend((had_focus && !self.has_focus).then_some(Event::FocusLost));
        self.events.extend(self.quirks.mend(&keys));
        for mouse in self.native.mouse(&self.window) {
            self.events
                .push(Event::Pointer(mouse.place.map(|place| Pointer {
                    place: self.surface.place_on_picture(place),
                    buttons: mouse.buttons,
                })));
            self.events
                .extend((mouse.wheel != 0).then_some(Event::Wheel(mouse.wheel)));
        }
    }
}
