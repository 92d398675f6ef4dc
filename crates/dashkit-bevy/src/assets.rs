//! Movesets and levels as assets.

use std::collections::BTreeSet;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetEvent, AssetId, AssetLoader, AssetPath, Assets, Handle, LoadContext};
use bevy_ecs::message::MessageReader;
use bevy_reflect::TypePath;
use dashkit::{Error, Moveset, Registry};
use dashkit_formats::files::{Files, unreadable};
use dashkit_formats::level::{Level, Options};
use serde::{Deserialize, Serialize};

/// A moveset file. Characters take up each change as soon as Bevy reloads it.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct MovesetAsset(pub Moveset);

/// A level file of any format: `.toml`, `.tmx`, `.ldtk`, `.bin`, `.gltf`, `.glb` or `.obj`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LevelAsset(pub Level);

/// Where to start in a level, in place of what its file says.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LevelSettings {
    /// The room, or the LDtk level, to start in.
    pub room: Option<String>,
    /// Which of the spawns there to start at, counting from 0.
    pub spawn_index: Option<usize>,
}

/// An asset that is at hand, or the handle of one.
#[derive(Clone, Debug)]
pub(crate) enum Source<A: Asset> {
    Ready(A),
    Handle(Handle<A>),
}

impl<A: Asset> Source<A> {
    pub fn get<'a>(&'a self, assets: Option<&'a Assets<A>>) -> Option<&'a A> {
        match self {
            Self::Ready(asset) => Some(asset),
            Self::Handle(handle) => assets?.get(handle),
        }
    }

    pub fn is_among(&self, ids: &[AssetId<A>]) -> bool {
        matches!(self, Self::Handle(handle) if ids.contains(&handle.id()))
    }
}

/// The assets that were reloaded or edited since the last call.
pub(crate) fn modified<A: Asset>(events: &mut MessageReader<AssetEvent<A>>) -> Vec<AssetId<A>> {
    let id = |event: &AssetEvent<A>| match event {
        AssetEvent::Modified { id } => Some(*id),
        _ => None,
    };
    events.read().filter_map(id).collect()
}

/// The file being loaded, in memory.
async fn own_file(reader: &mut dyn Reader, path: &AssetPath<'_>) -> Result<Files, Error> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await.map_err(|error| unreadable(path.path(), &error))?;
    Ok(Files::memory().with(path.path(), bytes))
}

#[derive(TypePath)]
pub(crate) struct MovesetLoader(pub Registry);

impl AssetLoader for MovesetLoader {
    type Asset = MovesetAsset;
    type Settings = ();
    type Error = Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<MovesetAsset, Error> {
        let files = own_file(reader, context.path()).await?;
        dashkit_formats::moveset::read(&self.0, &files, context.path().path(), &[""; 0])
            .map(MovesetAsset)
    }

    fn extensions(&self) -> &[&str] {
        &["moveset.toml"]
    }
}

#[derive(TypePath)]
pub(crate) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset, Error> {
        let own = context.path().clone();
        let mut files = own_file(reader, &own).await?;
        let LevelSettings { room, spawn_index } = settings.clone();
        let options = Options { room, spawn_index, ..Options::default() };
        // Readers cannot wait for a file, so each pass fetches what the last one asked for.
        let mut tried = BTreeSet::from([own.path().to_owned()]);
        loop {
            let level = Level::read(&files, own.path(), &options);
            let mut fetched = false;
            for path in files.requested().into_iter().filter(|path| tried.insert(path.clone())) {
                let asset = AssetPath::from(path.clone()).with_source(own.source().clone_owned());
                if !asset.is_unapproved()
                    && let Ok(bytes) = context.read_asset_bytes(asset).await
                {
                    files.insert(path, bytes);
                    fetched = true;
                }
            }
            if !fetched {
                let level = level?;
                level.report().warnings.iter().for_each(|warning| log::warn!("{own}: {warning}"));
                return Ok(LevelAsset(level));
            }
        }
    }

    /// A `Handle<LevelAsset>` finds this loader whatever the extension. Claiming `.glb` or `.ldtk`
    /// here would take those files from the loaders that draw them.
    fn extensions(&self) -> &[&str] {
        &["level.toml"]
    }
}
