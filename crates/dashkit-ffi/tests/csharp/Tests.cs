// The wrapper, used as a game would use it. The argument is the folder of the determinism runs.

using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;
using Dashkit;

static class Tests
{
    static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
            throw new Exception($"Tests.cs:{line}: expectation failed");
    }

    static void Near(float found, float expected, [CallerLineNumber] int line = 0) =>
        Expect(Math.Abs(found - expected) < 0.02, line);

    static void Throws(DkStatus status, string message, Action action, [CallerLineNumber] int line = 0)
    {
        try
        {
            action();
        }
        catch (DashkitException error)
        {
            Expect(error.Status == status && error.Message.Contains(message), line);
            return;
        }
        Expect(false, line);
    }

    static void Hold(Game game, int ticks, DkInput input)
    {
        for (int tick = 0; tick < ticks; tick++)
            game.Step(input);
    }

    static Level Meadow()
    {
        var corners = new[] { new DkVec3(-50, 0, -50), new DkVec3(50, 0, -50), new DkVec3(50, 0, 50), new DkVec3(-50, 0, 50) };
        var grass = LevelCollider.Mesh(corners, new[] { 0, 1, 2, 0, 2, 3 });
        grass.Tag = "grass";
        return new Level { Colliders = { grass }, Floor = -10 };
    }

    static void EachPresetGetsItsCommittedHash(string runs)
    {
        var lines = File.ReadAllLines(Path.Combine(runs, "hashes.txt"));
        Expect(lines.Length == 6);
        foreach (var run in lines.Select(line => line.Split(' ')))
        {
            using (var moveset = Moveset.Open(run[0]))
            using (var game = Game.Open(Path.Combine(runs, run[1]), moveset))
            {
                ulong hash = 0;
                foreach (var input in DkInput.ReadScript(Path.Combine(runs, run[2])))
                {
                    game.Step(input);
                    hash = unchecked((hash ^ game.Hash()) * 0x100000001b3);
                }
                Console.WriteLine($"{run[0],-9} {hash:x16}");
                Expect(hash.ToString("x16") == run[3]);
            }
        }
    }

    static void ACharacterLandsRunsAndDiesBelowTheFloor(Moveset parkour)
    {
        using (var game = new Game(Meadow()))
        {
            game.Spawn(parkour, new DkVec3(0, 1, 0));
            while (!game[0].grounded)
                game.Step(new DkInput());
            var landed = game.Events().Single();
            Expect(landed.kind == DkEventKind.Landed && landed.HasTag("Grass") && !landed.HasTag("ice"));
            Hold(game, 30, DkInput.Of(0, 0, 1));
            Near(game[0].velocity.z, -6);
            game.Lock(0, "dash");
            game.Step(DkKey.Dash);
            Expect(game[0].Mode == "normal" && game.Ability(0, "dash").locked);
            game.RemoveCollider(0);
            Hold(game, 120, new DkInput());
            Expect(game[0].dead);
            game.AddCollider(LevelCollider.Box(new DkVec3(0, 1, 0), new DkVec3(4, 2, 4)));
            game.Teleport(0, new DkVec3(0, 2.5f, 0));
            game.Face(0, new DkVec3(1, 0));
            game.Refill(0);
            game.Impulse(0, new DkVec3(0, -5));
            Hold(game, 10, new DkInput());
            Expect(!game[0].dead && game[0].grounded && game[0].facing.x == 1);
        }
    }

    static void TilesGoByRowFromTheLowest()
    {
        var tiles = new byte[,] { { 1, 1, 1, 1 }, { 0, 0, 0, 1 } };
        var grid = new LevelCollider { Shape = DkShape.Tiles, Tiles = tiles, Size = new DkVec3(8, 8) };
        using (var precision = Moveset.Open("precision"))
        using (var game = new Game(new Level { Planar = true, Colliders = { grid } }))
        {
            game.Spawn(precision, new DkVec3(5, 8));
            Hold(game, 40, DkKey.Right);
            Expect(Math.Abs(game[0].position.x - 20) <= 0.5 && game[0].position.y == 8);
        }
    }

    static void APlatformCarriesItsRiderAndASnapshotRewindsBoth(Moveset parkour)
    {
        using (var game = new Game(Meadow()))
        {
            var deck = LevelCollider.Box(new DkVec3(0, 0.5f, 0), new DkVec3(4, 1, 4));
            uint platform = game.AddObject(new LevelObject { Kind = DkObjectKind.Platform, Collider = deck });
            game.Spawn(parkour, new DkVec3(0, 1.01f, 0));
            var start = game.Save();
            for (int tick = 1; tick <= 60; tick++)
            {
                game.MoveObject(platform, new DkVec3(tick * 0.05f, 0.5f, 0));
                game.Step(new DkInput());
            }
            Near(game[0].position.x, 3);
            game.Restore(start);
            Expect(game[0].position.x == 0 && game.ReadObject(platform).position.x == 0);
            game.RemoveObject(platform);
            Expect(!game.ReadObject(platform).present);
            start[40] ^= 1;
            Throws(DkStatus.BadSnapshot, "not a whole", () => game.Restore(start));
        }
    }

    static void APreviewIsWhereTheDashEnds()
    {
        using (var brawler = Moveset.Parse("extends = 'brawler'"))
        using (var game = new Game(Meadow()))
        {
            game.Spawn(brawler, new DkVec3());
            game.Step(DkKey.Right | DkKey.Dash);
            var aiming = game[0];
            Expect(aiming.has_preview);
            Near(aiming.preview.x - aiming.position.x, 4);
            game.Step(new DkInput());
            Expect(game.Events().Any(e => e.kind == DkEventKind.Started && e.Ability == "dash"));
            Hold(game, 60, new DkInput());
            Near(game[0].position.x, aiming.preview.x);
        }
    }

    static void ACrowdStepsTogetherOrOneByOne(Moveset parkour)
    {
        using (Game together = new Game(Meadow()), apart = new Game(Meadow()))
        {
            var inputs = Enumerable.Repeat((DkInput)DkKey.Jump, 100).ToArray();
            for (int i = 0; i < 100; i++)
            {
                together.Spawn(parkour, new DkVec3(i * 0.25f, 0));
                apart.StepCharacter(apart.Spawn(parkour, new DkVec3(i * 0.25f, 0)), inputs[i]);
            }
            together.Step(inputs);
            apart.Advance();
            Expect(together.Hash() == apart.Hash());
            Expect(together.Events().Where(e => e.Name == "jump").Select(e => e.Character).SequenceEqual(Enumerable.Range(0, 100)));
            together.Despawn(0);
            var positions = new DkVec3[(int)together.Info.character_count];
            together.ReadPositions(positions);
            Expect(positions.Length == 99 && positions[0].x == 24.75f);
            Throws(DkStatus.BufferTooSmall, "99 are needed", () => together.ReadPositions(new DkVec3[0]));
        }
    }

    static void ErrorsAreExceptions(Moveset parkour)
    {
        Throws(DkStatus.BadMoveset, "did you mean `parkour`", () => Moveset.Open("parcour"));
        Throws(DkStatus.BadMoveset, "spéed", () => parkour.Tuned("run.spéed=1"));
        Throws(DkStatus.BadLevel, "cave.toml:1", () => Game.Load("cave.toml", Encoding.UTF8.GetBytes("spwan = 1"), parkour));
        Throws(DkStatus.InvalidArgument, "colliders[0]", () => new Game(new Level { Colliders = { new LevelCollider() } }));
        var game = new Game(Meadow());
        Throws(DkStatus.InvalidArgument, "no character", () => game.Refill(-1));
        game.Spawn(parkour, new DkVec3());
        Throws(DkStatus.InvalidArgument, "not a solid", () => game.SetObstacle(0, 3));
        game.Dispose();
        game.Dispose();
        Throws(DkStatus.InvalidArgument, "`game` is null", () => game.Hash());
    }

    static void Main(string[] arguments)
    {
        using (var parkour = Moveset.Open("parkour"))
        {
            Near(parkour.Info.height, 1.8f);
            ACharacterLandsRunsAndDiesBelowTheFloor(parkour);
            APlatformCarriesItsRiderAndASnapshotRewindsBoth(parkour);
            ACrowdStepsTogetherOrOneByOne(parkour);
            ErrorsAreExceptions(parkour);
        }
        TilesGoByRowFromTheLowest();
        APreviewIsWhereTheDashEnds();
        EachPresetGetsItsCommittedHash(arguments[0]);
        Console.WriteLine("C#: all passed");
    }
}
