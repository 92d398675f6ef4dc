//! Runs independent jobs on several threads, where there are threads.

/// Some threads, or only the caller's.
pub(crate) struct Workers {
    #[cfg(not(target_family = "wasm"))]
    pool: Option<rayon::ThreadPool>,
}

#[cfg(not(target_family = "wasm"))]
impl Workers {
    pub fn new(threads: usize) -> Self {
        let build = || rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        Self { pool: (threads != 1).then(build).flatten() }
    }

    pub fn are_several(&self) -> bool {
        self.pool.is_some()
    }

    /// Runs `work` among the threads, so that they stay awake between its calls of `each`.
    pub fn enter<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    pub fn each<T: Send>(&self, jobs: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
        use rayon::prelude::*;
        match &self.pool {
            Some(pool) => pool.install(|| jobs.par_iter_mut().with_max_len(1).for_each(work)),
            None => jobs.iter_mut().for_each(work),
        }
    }
}

#[cfg(target_family = "wasm")]
impl Workers {
    pub fn new(_threads: usize) -> Self {
        Self {}
    }

    pub fn are_several(&self) -> bool {
        false
    }

    pub fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        work()
    }

    pub fn each<T>(&self, jobs: &mut [T], work: impl Fn(&mut T)) {
        jobs.iter_mut().for_each(work);
    }
}
