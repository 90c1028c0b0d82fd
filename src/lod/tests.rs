//! The heap against a sorted list, and the quadtree against its invariants under random flights.

use std::collections::VecDeque;

use glam::{DVec2, UVec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashMap;

use super::heap::{Change, Heap};
use super::*;
use crate::planet::Paint;
use crate::sphere::TileId;
use crate::{Body, Edit, LatLon, Vantage, World};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_heap_agrees_with_a_sorted_list(steps in prop::collection::vec((0..6u8, 0..40u32), 0..300)) {
        let (mut heap, mut model) = (Heap::default(), Vec::<(f64, Change, Slot)>::new());
        for (index, (action, number)) in steps.into_iter().enumerate() {
            let urgency = f64::from(number) / 8.0;
            if action < 4 {
                let entry = (urgency, if action < 2 { Change::Split } else { Change::Merge }, Slot(index as u32));
                heap.push(entry.0, entry.1, entry.2);
                model.push(entry);
                model.sort_by(|a, b| a.partial_cmp(b).unwrap());
            } else if action == 4 {
                let mut above = std::iter::from_fn(|| model.pop_if(|top| top.0 > urgency));
                prop_assert_eq!(heap.pop_split(urgency), above.find(|entry| entry.1 == Change::Split).map(|entry| entry.2));
            } else {
                let mut below = std::iter::from_fn(|| model.first().is_some_and(|bottom| bottom.0 < urgency).then(|| model.remove(0)));
                prop_assert_eq!(heap.pop_merge(urgency), below.find(|entry| entry.1 == Change::Merge).map(|entry| entry.2));
            }
        }
    }
}

/// Runs a forest, standing in for the GPU with measurements that come late or never.
struct Flight {
    forest: Forest,
    capacity: usize,
    budget: u32,
    latency: usize,
    under_way: VecDeque<(Vec<Job>, bool)>,
}

fn world() -> World {
    let xml = r#"<Planet radius="200000"><Terrain><Modifiers>
        <Modifier type="VertexDataNoise" dataIndex="0" frequency="6" octaves="3" strength="4000"/>
        <Modifier type="UpdateFinalHeight" dataIndex="0"/>
    </Modifiers></Terrain></Planet>"#;
    World::parse("hills", xml).unwrap()
}

fn eye(body: &Body, (lat, lon, log_altitude, heading): (f64, f64, f64, f64)) -> Eye {
    let vantage = Vantage {
        lat: Some(lat),
        lon: Some(lon),
        altitude: Some(log_altitude.exp()),
        heading: Some(heading),
        ..Vantage::default()
    };
    Eye {
        tree: TreeKey { surface: body.surface.id(), paint: Paint::Natural },
        surface: body.surface.clone(),
        camera: body.camera(vantage, UVec2::new(480, 270)),
        error: 2.0,
        sharpness: 3.0,
        sea: None,
        culling: true,
        by_distance_alone: false,
    }
}

impl Flight {
    fn new(capacity: usize, budget: u32, latency: usize) -> Self {
        Self {
            forest: Forest::new(capacity),
            capacity,
            budget,
            latency,
            under_way: VecDeque::new(),
        }
    }

    fn frame(&mut self, eye: &Eye, is_dropped: bool) -> Vec<Job> {
        while self.under_way.len() > self.latency {
            let (jobs, was_dropped) = self.under_way.pop_front().unwrap();
            for job in jobs {
                let heights = [DVec2::ZERO, DVec2::ONE, -DVec2::ONE]
                    .map(|at| eye.surface.height(job.tile.direction(at)));
                let spread = (heights[1] - heights[0]).abs().max((heights[2] - heights[0]).abs());
                let misses = [0.004, 0.008, 0.016, 0.03, 0.06].map(|share| share * spread);
                let measurement = Measurement {
                    base: job.base.unwrap_or(heights[0]),
                    heights: [heights[0] - spread, heights[0] + spread],
                    misses,
                    ..Measurement::default()
                };
                self.forest.report(job.ticket, (!was_dropped).then_some(&measurement));
            }
        }
        let jobs = self.forest.update(&[eye], self.budget);
        assert!(jobs.len() <= self.budget.max(6) as usize + 3, "{} jobs", jobs.len());
        self.under_way.push_back((jobs.clone(), is_dropped));
        self.check_tree(eye);
        self.check_drawing(eye);
        jobs
    }

    fn settle(&mut self, eye: &Eye) -> Vec<Job> {
        let mut jobs = Vec::new();
        for _ in 0..1500 {
            jobs.extend(self.frame(eye, false));
            if self.forest.is_settled() {
                return jobs;
            }
        }
        panic!("it never settles");
    }

    fn check_tree(&self, eye: &Eye) {
        let pool = &self.forest.pool;
        let mut slots = self.forest.trees[&eye.tree].roots.to_vec();
        let mut dependents: FxHashMap<Slot, u32> = FxHashMap::default();
        let mut next = 0;
        while let Some(&slot) = slots.get(next) {
            next += 1;
            let node = &pool[slot];
            assert_eq!(pool.find(node.tree, node.tile), Some(slot));
            let Some(split) = node.split else { continue };
            assert_eq!(split.children.map(|child| pool[child].tile), node.tile.children());
            assert!(
                node.tile.neighbours().iter().all(|&tile| pool.find(node.tree, tile).is_some()),
                "unbalanced at {:?}",
                node.tile
            );
            for child in split.children.map(|child| &pool[child]) {
                assert_eq!(child.parent, Some(slot));
                assert!(
                    split.opened == 0.0 || child.base.is_some(),
                    "a tile is drawn before it exists"
                );
                assert!(split.opened == 1.0 || child.opened() == 0.0, "two morphs are nested");
                let ([least, most], [lowest, highest]) =
                    (node.relief.heights, child.relief.heights);
                assert!(
                    child.base.is_none() || (least <= lowest && highest <= most),
                    "bounds do not nest"
                );
            }
            split
                .supports
                .into_iter()
                .flatten()
                .for_each(|support| *dependents.entry(support).or_default() += 1);
            slots.extend(split.children);
        }
        assert!(
            slots
                .iter()
                .all(|slot| pool[*slot].dependents == dependents.get(slot).copied().unwrap_or(0))
        );
        assert!(slots.len() == pool.in_use() && slots.len() <= self.capacity);
    }

    /// With nothing culled, the pieces cover the body once, and neighbours differ by a level at most.
    fn check_drawing(&mut self, eye: &Eye) {
        if !self.forest.can_draw(eye.tree) {
            return;
        }
        let drawn: rustc_hash::FxHashSet<TileId> = self
            .forest
            .select(&Eye { culling: false, ..eye.clone() })
            .iter()
            .map(|piece| piece.tile)
            .collect();
        assert_eq!(drawn.iter().map(|tile| tile.half_side().powi(2)).sum::<f64>(), 6.0);
        for neighbour in drawn.iter().flat_map(|tile| tile.neighbours()) {
            let mut much_coarser =
                std::iter::successors(Some(neighbour), |tile| tile.parent()).skip(2);
            assert!(
                much_coarser.all(|tile| !drawn.contains(&tile)),
                "a step of two levels beside {neighbour:?}"
            );
        }
    }
}

fn stops() -> impl Strategy<Value = (f64, f64, f64, f64)> {
    let corners = prop_oneof![
        Just((35.264_389_68, 45.0)),
        Just((0.0, 45.0)),
        Just((90.0, 0.0)),
        (-90.0..90.0, -180.0..180.0)
    ];
    (corners, 0.5..13.0, 0.0..360.0)
        .prop_map(|((lat, lon), altitude, heading)| (lat, lon, altitude, heading))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn random_flights_keep_the_invariants_and_come_to_rest(
        legs in prop::collection::vec((stops(), 1..25usize, any::<bool>()), 1..5),
        capacity in prop_oneof![64..400usize, Just(3000)],
        budget in 4..120u32,
        latency in 0..4usize,
        drop_every in 3..30usize,
    ) {
        let (mut world, mut flight) = (world(), Flight::new(capacity, budget, latency));
        let (id, mut from) = (world.bodies()[0].id(), legs[0].0);
        for (to, frames, digs) in legs {
            if digs {
                world.edit(id, [Edit::Crater { at: LatLon::new(from.0, from.1), radius: from.2.exp(), depth: 1.0 }]).unwrap();
            }
            for frame in 1..=frames {
                let mix = |a: f64, b: f64| a + (b - a) * frame as f64 / frames as f64;
                flight.frame(&eye(&world[id], (mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2), mix(from.3, to.3))), frame % drop_every == 0);
            }
            from = to;
        }
        let still = eye(&world[id], from);
        flight.settle(&still);
        for _ in 0..12 {
            prop_assert!(flight.frame(&still, false).is_empty() && flight.forest.is_settled());
        }
    }
}

#[test]
fn a_full_pool_lowers_detail_where_it_shows_least() {
    let world = world();
    let (first, second) = (
        eye(&world.bodies()[0], (10.0, 10.0, 3.0, 0.0)),
        eye(&world.bodies()[0], (-40.0, 100.0, 3.0, 0.0)),
    );
    let mut flight = Flight::new(300, 64, 1);
    flight.settle(&first);
    flight.settle(&second);
    let forest = &flight.forest;
    let mut slots = forest.trees[&second.tree].roots.to_vec();
    let (mut worst_leaf, mut least_merge) = (0.0_f64, f64::INFINITY);
    while let Some(slot) = slots.pop() {
        let node = &forest.pool[slot];
        match node.split {
            Some(split) => slots.extend(split.children),
            None => worst_leaf = worst_leaf.max(node.need.urgency),
        }
        if forest.is_last_split(slot) && node.held_until <= forest.frame {
            least_merge = least_merge.min(node.need.urgency);
        }
    }
    assert!(worst_leaf > 1.0, "the pool is not full");
    assert!(worst_leaf < 1.5 * least_merge, "{worst_leaf} waits while {least_merge} is kept");
}

#[test]
fn an_edit_regenerates_only_the_tiles_that_it_touches() {
    let (mut world, mut flight) = (world(), Flight::new(3000, 96, 1));
    let (id, stop) = (world.bodies()[0].id(), (10.0, 10.0, 4.0, 0.0));
    flight.settle(&eye(&world[id], stop));
    let at = LatLon::new(10.03, 10.0);
    world.edit(id, [Edit::Raise { at, radius: 15.0, amount: 0.5 }]).unwrap();
    let before: Vec<TileId> =
        flight.forest.select(&eye(&world[id], stop)).iter().map(|piece| piece.tile).collect();
    let again: Vec<Job> = flight
        .settle(&eye(&world[id], stop))
        .into_iter()
        .filter(|job| before.contains(&job.tile))
        .collect();
    assert!(!again.is_empty());
    for job in again {
        let cap = sampled_cap(job.tile.cap());
        assert!(
            cap.centre.distance(at.up()) < cap.reach + 15.0 / 200_000.0,
            "{:?} is not touched",
            job.tile
        );
    }
}

#[test]
fn bounds_keep_up_with_a_held_brush_though_measurements_come_late() {
    let (mut world, mut flight) = (world(), Flight::new(3000, 2000, 3));
    let (id, stop, at) = (world.bodies()[0].id(), (10.0, 10.0, 8.0, 0.0), LatLon::new(10.0, 10.0));
    flight.settle(&eye(&world[id], stop));
    let tile = TileId::holding(at.up(), 6).0;
    let start = world[id].surface.height(tile.cap().centre);
    for _ in 0..60 {
        world.edit(id, [Edit::Raise { at, radius: 1e5, amount: 50.0 }]).unwrap();
        flight.frame(&eye(&world[id], stop), false);
    }
    let under = flight.forest.pool.find(eye(&world[id], stop).tree, tile);
    assert!(flight.forest.pool[under.unwrap()].relief.heights[1] > start + 2500.0);
}
