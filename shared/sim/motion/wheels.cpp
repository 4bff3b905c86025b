#include "shared/sim/motion/wheels.hpp"

#include "shared/sim/gravity_ray.hpp"
#include "shared/sim/handling.hpp"
#include "shared/sim/walls.hpp"

namespace driftlock::motion {

Contacts roll_over_ground(RacerTick& tick) {
  const Body& body = tick.racer.body;
  const Vec3 up = body.axes.up;
  const Vec3 motion = travel_velocity(body) * kTickSeconds;
  tick.racer.footing.held_up = false;
  if (tick.racer.footing.ground_type == Surface::out) tick.off_course = true;
  if (!tick.ground || tick.ground->steep) {
    return move_hull(tick, motion - up * (tick.rules.handling.slide_speed * kTickSeconds), 0);
  }

  // Ends with the point under the ray's origin on the ground's plane, where the next ray expects it.
  const Vec3 probe = body.position - tick.ground->point + motion + body.axes.forward * kRayOrigin.z;
  const float above = dot(probe, tick.ground->normal) / dot(up, tick.ground->normal);
  return move_hull(tick, motion - up * above, kRideHeight);
}

Contacts fall_through_air(RacerTick& tick) {
  const Body& body = tick.racer.body;
  Footing& footing = tick.racer.footing;
  Vec3 velocity = travel_velocity(body) + body.axes.up * body.y_velocity;
  if (footing.held_up && footing.jump_frames == 0) {
    tick.events.add(Event::graze);
    const float slide_speed = tick.rules.handling.slide_speed;
    if (body.speed >= 0 && body.speed < slide_speed) velocity += body.axes.forward * (slide_speed - body.speed);
  }
  const Contacts contacts = move_hull(tick, velocity * kTickSeconds, 0);
  footing.held_up = contacts.floor;
  return contacts;
}

void meet_contacts(RacerTick& tick, const Contacts& contacts, Glance glance) {
  if (!contacts.wall) return;
  if (glance == Glance::allowed) glance_off_wall(tick, *contacts.wall);
  press_on_wall(tick, *contacts.wall);
}

}  // namespace driftlock::motion
