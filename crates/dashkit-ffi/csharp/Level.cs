// A level as managed values. Each field is that of DkLevel, DkCollider or DkObject with its name.

using System.Collections.Generic;
using static Dashkit.Interop;

namespace Dashkit
{
    /// <summary>A level to make a game from. Ids are indices in its lists.</summary>
    public sealed class Level
    {
        public bool Planar;
        public float? Floor;
        public readonly List<LevelCollider> Colliders = new List<LevelCollider>();
        public readonly List<LevelObject> Objects = new List<LevelObject>();
    }

    /// <summary>A shape in a place.</summary>
    public sealed class LevelCollider
    {
        public DkShape Shape;
        public DkVec3 Position;
        public DkQuat Rotation;
        public DkVec3 Size;
        public DkVec3[] Points;
        public int[] Indices;
        /// <summary>By row from the lowest, and then by column.</summary>
        public byte[,] Tiles;
        public string Tag;
        public bool OneWay;

        /// <summary>A box by its middle and its whole size.</summary>
        public static LevelCollider Box(DkVec3 middle, DkVec3 size) =>
            new LevelCollider { Position = middle, Size = size };

        /// <summary>Triangles, each three indices into the points.</summary>
        public static LevelCollider Mesh(DkVec3[] points, int[] indices) =>
            new LevelCollider { Shape = DkShape.Mesh, Points = points, Indices = indices };

        internal unsafe DkCollider Pinned(Pins pins) => new DkCollider
        {
            shape = (uint)Shape,
            position = Position,
            rotation = Rotation,
            size = Size,
            points = (DkVec3*)pins.Of(Points),
            point_count = Length(Points),
            indices = (uint*)pins.Of(Indices),
            index_count = Length(Indices),
            tiles = (byte*)pins.Of(Tiles),
            rows = (uint)(Tiles?.GetLength(0) ?? 0),
            columns = (uint)(Tiles?.GetLength(1) ?? 0),
            tag = (byte*)pins.Of(Utf8(Tag)),
            one_way = OneWay,
        };
    }

    /// <summary>Something that acts or changes.</summary>
    public sealed class LevelObject
    {
        public DkObjectKind Kind;
        public LevelCollider Collider;
        public DkVec3 Travel;
        public float Speed;
        public DkVec3 Position;
        public DkVec3 Size;
        public DkVec3 Facing;
        public float ReturnsAfter;
        public int Priority;
        public byte Charges;

        internal DkObject Pinned(Pins pins) => new DkObject
        {
            kind = (uint)Kind,
            collider = Collider == null ? new DkCollider() : Collider.Pinned(pins),
            travel = Travel,
            speed = Speed,
            position = Position,
            size = Size,
            facing = Facing,
            returns_after = ReturnsAfter,
            priority = Priority,
            charges = Charges,
        };
    }
}
