//! A bad network between two peers in one process.

use std::cell::RefCell;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;

use ggrs::{Message, NonBlockingSocket};

/// What each peer calls the other. No socket is opened.
pub const PEER: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

/// Delays, reorders and loses messages. A clone is one end of it.
#[derive(Clone)]
pub struct Link {
    wire: Rc<RefCell<Wire>>,
    end: usize,
}

struct Wire {
    /// For each end, the messages on their way to it, with the frames that they still need.
    flying: [Vec<(u32, Message)>; 2],
    delay: std::ops::RangeInclusive<u32>,
    loss: f32,
    random: fastrand::Rng,
}

impl Link {
    /// Two ends. Each message takes a number of frames in `delay`, and a share `loss` never arrive.
    pub fn pair(delay: std::ops::RangeInclusive<u32>, loss: f32) -> [Self; 2] {
        let wire =
            Wire { flying: Default::default(), delay, loss, random: fastrand::Rng::with_seed(1) };
        let wire = Rc::new(RefCell::new(wire));
        [0, 1].map(|end| Self { wire: wire.clone(), end })
    }

    /// Lets a frame pass.
    pub fn tick(&self) {
        for (frames, _) in self.wire.borrow_mut().flying.iter_mut().flatten() {
            *frames = frames.saturating_sub(1);
        }
    }
}

impl NonBlockingSocket<SocketAddr> for Link {
    fn send_to(&mut self, message: &Message, _: &SocketAddr) {
        let Wire { flying, delay, loss, random } = &mut *self.wire.borrow_mut();
        if random.f32() >= *loss {
            flying[1 - self.end].push((random.u32(delay.clone()), message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let flying = &mut self.wire.borrow_mut().flying[self.end];
        flying
            .extract_if(.., |(frames, _)| *frames == 0)
            .map(|(_, message)| (PEER, message))
            .collect()
    }
}
