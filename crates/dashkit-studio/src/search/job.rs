//! Long work that leaves the window live: on a thread, or in a browser between frames.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::host::IS_WEB;

/// How much of each frame the work takes in a browser.
const SLICE: Duration = Duration::from_millis(8);
const NEWS_INTERVAL: Duration = Duration::from_millis(300);

pub trait Work: Send + 'static {
    type News: Send;

    /// Does a little, and returns whether there is more to do.
    fn advance(&mut self) -> bool;

    fn news(&self, is_last: bool) -> Self::News;
}

struct Mailbox<T> {
    /// With whether it is the last.
    news: Mutex<Option<(T, bool)>>,
    must_stop: AtomicBool,
}

struct Worker<W: Work> {
    work: W,
    mailbox: Arc<Mailbox<W::News>>,
    deadline: Instant,
    next_news: Instant,
}

impl<W: Work> Worker<W> {
    /// Returns whether there is more to do.
    fn slice(&mut self) -> bool {
        let end = Instant::now() + SLICE;
        let mut has_more = end < self.deadline && !self.mailbox.must_stop.load(Ordering::Relaxed);
        while has_more && Instant::now() < end {
            has_more = self.work.advance();
        }
        if !has_more || end >= self.next_news {
            let news = (self.work.news(!has_more), !has_more);
            *self.mailbox.news.lock().unwrap_or_else(PoisonError::into_inner) = Some(news);
            self.next_news = Instant::now() + NEWS_INTERVAL;
        }
        has_more
    }
}

/// Dropping it stops the work.
pub struct Job<W: Work> {
    mailbox: Arc<Mailbox<W::News>>,
    /// Here only if it has no thread.
    worker: Option<Worker<W>>,
    began: Instant,
    budget: Duration,
}

impl<W: Work> Job<W> {
    pub fn start(work: W, budget: Duration) -> Self {
        let mailbox =
            Arc::new(Mailbox { news: Mutex::new(None), must_stop: AtomicBool::new(false) });
        let began = Instant::now();
        let (deadline, next_news) = (began + budget, began + NEWS_INTERVAL / 2);
        let mut worker = Some(Worker { work, mailbox: mailbox.clone(), deadline, next_news });
        if let Some(mut worker) = worker.take_if(|_| !IS_WEB) {
            std::thread::spawn(move || while worker.slice() {});
        }
        Self { mailbox, worker, began, budget }
    }

    /// Call it each frame. Gives any news, and whether that is the last.
    pub fn poll(&mut self) -> Option<(W::News, bool)> {
        self.worker.take_if(|worker| !worker.slice());
        self.mailbox.news.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// Has the next news be the last.
    pub fn stop(&self) {
        self.mailbox.must_stop.store(true, Ordering::Relaxed);
    }

    /// The share of its time that is spent.
    pub fn progress(&self) -> f32 {
        self.began.elapsed().div_duration_f32(self.budget).min(1.0)
    }
}

impl<W: Work> Drop for Job<W> {
    fn drop(&mut self) {
        self.stop();
    }
}
