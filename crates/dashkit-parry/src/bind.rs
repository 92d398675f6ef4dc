//! The only code that names parry's types.

/// Declares a type that implements [`Parry`](crate::Parry) for one parry crate, 0.27 to 0.31:
/// `bind!(pub Shapes, 3d, rapier3d::parry)` or `bind!(Shapes, 2d, avian2d::parry)`.
#[macro_export]
macro_rules! bind {
    ($visibility:vis $name:ident, $dimensions:tt, $($parry:ident)::+) => {
        /// The host's parry shapes, as dashkit sees them.
        #[derive(Clone, Copy, Debug)]
        $visibility struct $name;

        const _: () = {
            use $($parry)::+::bounding_volume::Aabb as HostAabb;
            use $($parry)::+::math::{DIM, Pose as HostPose, Vector};
            use $($parry)::+::shape::{Shape, TypedShape};
            use $crate::dashkit::math::{Aabb, Pose};
            use $crate::dashkit::{Mat3, Vec3, world::PLANE_DEPTH};
            use $crate::{Parry, Piece};

            #[inline]
            fn host_box(region: Aabb) -> HostAabb {
                HostAabb::new($name::to_host(region.min), $name::to_host(region.max))
            }

            impl Parry for $name {
                type Shape = dyn Shape;
                type Vector = Vector;
                type Pose = HostPose;

                const PLANAR: bool = DIM == 2;

                #[inline]
                fn from_host(vector: Vector) -> Vec3 {
                    let mut padded = [0.0; 3];
                    padded[..DIM].copy_from_slice(&vector.to_array());
                    padded.into()
                }

                #[inline]
                fn to_host(vector: Vec3) -> Vector {
                    Vector::from_slice(&vector.to_array())
                }

                #[inline]
                fn pose(pose: &HostPose) -> Pose {
                    let position = Self::from_host(pose.translation);
                    if pose.rotation == HostPose::IDENTITY.rotation {
                        return Pose::at(position);
                    }
                    let x = Self::from_host(pose.rotation * Vector::X);
                    let y = Self::from_host(pose.rotation * Vector::Y);
                    let z = if Self::PLANAR { Vec3::Z } else { x.cross(y) };
                    Pose { position, rotation: Mat3::from_cols(x, y, z) }
                }

                fn bounds(shape: &dyn Shape) -> Aabb {
                    let bounds = shape.compute_local_aabb();
                    let depth = if Self::PLANAR { PLANE_DEPTH } else { 0.0 };
                    Aabb::new(Self::from_host(bounds.mins), Self::from_host(bounds.maxs))
                        .grown(Vec3::Z * depth)
                }

                #[inline]
                fn pieces(
                    shape: &dyn Shape,
                    region: Aabb,
                    found: &mut impl FnMut(u32, Piece),
                ) -> bool {
                    let (own, region) = (Self::from_host, host_box(region));
                    match shape.as_typed_shape() {
                        TypedShape::Cuboid(cuboid) => {
                            let half_size = own(cuboid.half_extents);
                            found(0, Piece::Box { center: Vec3::ZERO, half_size });
                        }
                        TypedShape::Ball(ball) => {
                            found(0, Piece::Capsule { ends: [Vec3::ZERO; 2], radius: ball.radius });
                        }
                        TypedShape::Capsule(capsule) => {
                            let ends = [own(capsule.segment.a), own(capsule.segment.b)];
                            found(0, Piece::Capsule { ends, radius: capsule.radius });
                        }
                        TypedShape::Segment(s) => found(0, Piece::Segment([own(s.a), own(s.b)])),
                        TypedShape::Triangle(t) => {
                            found(0, Piece::Triangle([own(t.a), own(t.b), own(t.c)]));
                        }
                        TypedShape::HalfSpace(half) => {
                            found(0, Piece::HalfSpace { normal: own(half.normal) });
                        }
                        TypedShape::TriMesh(mesh) => {
                            for part in mesh.bvh().intersect_aabb(&region) {
                                let t = mesh.triangle(part);
                                found(part, Piece::Triangle([own(t.a), own(t.b), own(t.c)]));
                            }
                        }
                        TypedShape::HeightField(field) => {
                            field.map_elements_in_local_aabb(&region, &mut |part, cell| {
                                found(part, $crate::bind!(@cell $dimensions, cell, own));
                            });
                        }
                        TypedShape::Voxels(voxels) => {
                            let half_size = own(voxels.voxel_size()) * 0.5;
                            let inside = region.intersection(&voxels.local_aabb());
                            let near = inside.iter().flat_map(|inside| {
                                voxels.voxels_intersecting_local_aabb(inside)
                            });
                            for voxel in near.filter(|voxel| !voxel.state.is_empty()) {
                                let part = voxel.linear_id.flat_id() as u32;
                                found(part, Piece::Box { center: own(voxel.center), half_size });
                            }
                        }
                        _ if $crate::bind!(@polygon $dimensions, shape, own, found) => {}
                        _ if shape.as_support_map().is_some() => {
                            found(0, Piece::Convex { bounds: Self::bounds(shape) });
                        }
                        _ => return false,
                    }
                    true
                }

                fn children(
                    shape: &dyn Shape,
                    region: Aabb,
                    found: &mut impl FnMut(u32, u32, &Pose, &dyn Shape),
                ) {
                    let Some(bvh) = shape.as_composite_shape().map(|all| all.bvh()) else { return };
                    for index in bvh.intersect_aabb(&host_box(region)) {
                        Self::child(shape, index, &mut |pose, child| {
                            found(index, bvh.leaf_count(), pose, child);
                        });
                    }
                }

                fn child(shape: &dyn Shape, index: u32, found: &mut impl FnMut(&Pose, &dyn Shape)) {
                    if let Some(composite) = shape.as_composite_shape() {
                        composite.map_part_at(index, &mut |pose, child, _| {
                            found(&pose.map(Self::pose).unwrap_or_default(), child);
                        });
                    }
                }

                fn support(shape: &dyn Shape, direction: Vec3) -> Option<Vec3> {
                    let point = shape.as_support_map()?.local_support_point(Self::to_host(direction));
                    Some(Self::from_host(point))
                }
            }
        };
    };

    (@cell 2d, $cell:ident, $own:ident) => {
        $crate::Piece::Segment([$own($cell.a), $own($cell.b)])
    };
    (@cell 3d, $cell:ident, $own:ident) => {
        $crate::Piece::Triangle([$own($cell.a), $own($cell.b), $own($cell.c)])
    };

    // A fan of triangles is measured in closed form, which a support function cannot be.
    (@polygon 2d, $shape:ident, $own:ident, $found:ident) => {{
        let points = $shape.as_convex_polygon().map_or(&[][..], |polygon| polygon.points());
        for (part, edge) in (0..).zip(points.windows(2).skip(1)) {
            $found(part, $crate::Piece::Triangle([$own(points[0]), $own(edge[0]), $own(edge[1])]));
        }
        points.len() > 2
    }};
    (@polygon 3d, $shape:ident, $own:ident, $found:ident) => {
        false
    };
}
