#include "shared/wire/quantise.hpp"

#include "shared/math/angle.hpp"
#include "shared/wire/flat.hpp"

namespace driftlock::wire {
namespace {

constexpr float kStepsPerRadian = 32768 / kPi;
constexpr float kStepsPerSpeed = 128;
constexpr float kStepsPerYVelocity = 32;
constexpr float kNoYVelocity = 4096;
constexpr float kStepsPerDashPower = 64;
constexpr float kFarthest = 1e7F;  // anything beyond is no place on any track

struct BitField {
  int first;
  int width;

  // Saturates, so that no value can spill into its neighbour.
  [[nodiscard]] constexpr std::uint32_t put(auto value) const {
    return std::min(static_cast<std::uint32_t>(value), (1U << width) - 1) << first;
  }

  template <class T = std::uint8_t>
  [[nodiscard]] constexpr T get(std::uint32_t bits) const {
    return static_cast<T>((bits >> first) & ((1U << width) - 1));
  }

  [[nodiscard]] constexpr bool holds(std::size_t count) const { return count <= std::size_t{1} << width; }
};

constexpr BitField kRoute{0, 4};
constexpr BitField kStatus{4, 2};
constexpr BitField kCharacter{6, 3};
constexpr BitField kMotion{9, 5};
constexpr BitField kEyes{14, 3};
constexpr BitField kCard{17, 3};
constexpr BitField kEffects{20, 4};
constexpr BitField kGrounded{24, 1};
constexpr BitField kDrifting{25, 1};
constexpr BitField kSwapped{26, 1};
constexpr BitField kPlacesAhead{27, 5};

constexpr BitField kRiderMeter{0, 11};
constexpr BitField kPartnerMeter{11, 11};
constexpr BitField kLapsDone{22, 10};

constexpr BitField kLastWordMeter{0, 11};
constexpr BitField kDashPower{11, 8};
constexpr BitField kYVelocity{19, 13};

constexpr BitField kFlightSeat{0, 5};
constexpr BitField kCamera{5, 2};
constexpr BitField kAnimation{7, 4};

static_assert(kRoute.holds(1 + kMaxShortcuts) && kStatus.holds(kCount<Status>) && kCharacter.holds(kCount<Character>) &&
              kMotion.holds(kCount<Motion>) && kEyes.holds(kCount<Eyes>) && kCard.holds(kCount<Card>) &&
              kEffects.holds(Effects::kAllBits + 1) && kPlacesAhead.holds(kMaxRacers) &&
              kLapsDone.holds(1 + kMaxLaps) && kFlightSeat.holds(kMaxRacers) && kCamera.holds(kCount<Camera>) &&
              kAnimation.holds(kCount<Animation>));

// Half a turn wraps to minus half a turn, which is the same angle.
std::int16_t angle_steps(float angle) { return static_cast<std::int16_t>(round_to_int(angle * kStepsPerRadian)); }
SinCos sin_cos_of(std::int16_t steps) { return sin_cos(static_cast<float>(steps) / kStepsPerRadian); }

std::int16_t speed_steps(float speed) {
  return static_cast<std::int16_t>(round_to_int(clamp(speed * kStepsPerSpeed, -32767, 32767)));
}
float speed_of(std::int16_t steps) { return static_cast<float>(steps) / kStepsPerSpeed; }

Axes unrolled(std::int16_t yaw_steps, std::int16_t pitch_steps) {
  const SinCos yaw = sin_cos_of(yaw_steps);
  const SinCos pitch = sin_cos_of(pitch_steps);
  const Vec3 level{yaw.sin, 0, yaw.cos};
  return {level * pitch.cos + kWorldUp * pitch.sin, kWorldUp * pitch.cos - level * pitch.sin};
}

std::uint32_t state_bits(const RacerView& racer) {
  return kRoute.put(racer.route) | kStatus.put(racer.status) | kCharacter.put(racer.character) |
         kMotion.put(racer.motion) | kEyes.put(racer.eyes) | kCard.put(racer.card) | kEffects.put(racer.effects.bits) |
         kGrounded.put(racer.grounded) | kDrifting.put(racer.drifting) | kSwapped.put(racer.swapped) |
         kPlacesAhead.put(racer.place - 1);
}

std::uint32_t meter_bits(const RacerView& racer) {
  return kRiderMeter.put(racer.spell_meters[0]) | kPartnerMeter.put(racer.spell_meters[1]) |
         kLapsDone.put(racer.laps_done);
}

std::uint32_t power_bits(const RacerView& racer) {
  return kLastWordMeter.put(racer.last_word_meter) |
         kDashPower.put(round_to_int(max(racer.dash_power * kStepsPerDashPower, 0))) |
         kYVelocity.put(round_to_int(max(racer.y_velocity * kStepsPerYVelocity + kNoYVelocity, 0)));
}

bool restore_state(std::uint32_t bits, RacerView& racer) {
  racer.route = kRoute.get(bits);
  racer.status = kStatus.get<Status>(bits);
  racer.character = kCharacter.get<Character>(bits);
  racer.motion = kMotion.get<Motion>(bits);
  racer.eyes = kEyes.get<Eyes>(bits);
  racer.card = kCard.get<Card>(bits);
  racer.effects.bits = kEffects.get(bits) & Effects::kAllBits;
  racer.grounded = kGrounded.get<bool>(bits);
  racer.drifting = kDrifting.get<bool>(bits);
  racer.place = static_cast<std::uint8_t>(1 + kPlacesAhead.get(bits));
  racer.swapped = kSwapped.get<bool>(bits);
  return is_valid(racer.status) && is_valid(racer.character) && is_valid(racer.motion) && is_valid(racer.eyes) &&
         is_valid(racer.card);
}

}  // namespace

// Roll is measured from the rounded yaw and pitch, so the three agree even when the nose points straight up.
fb::Racer quantise(const RacerView& racer) {
  const Vec3 forward = racer.axes.forward;
  const std::int16_t yaw = angle_steps(yaw_of(forward));
  const std::int16_t pitch = angle_steps(arctan2(forward.y, length(horizontal(forward))));
  const Vec3 up = unrolled(yaw, pitch).to_own(racer.axes.up);
  return {flat_vec3(racer.position),
          racer.along,
          state_bits(racer),
          meter_bits(racer),
          power_bits(racer),
          yaw,
          pitch,
          angle_steps(arctan2(-up.x, up.y)),
          speed_steps(racer.velocity.x),
          speed_steps(racer.velocity.y),
          speed_steps(racer.velocity.z)};
}

bool restore(const fb::Racer& flat, RacerView& racer) {
  const Axes base = unrolled(flat.yaw(), flat.pitch());
  const SinCos roll = sin_cos_of(flat.roll());
  racer.position = plain_vec3(flat.position());
  racer.axes = {base.forward, base.to_world({-roll.sin, roll.cos, 0})};
  racer.velocity = {speed_of(flat.velocity_x()), speed_of(flat.velocity_y()), speed_of(flat.velocity_z())};
  racer.y_velocity = (kYVelocity.get<float>(flat.powers()) - kNoYVelocity) / kStepsPerYVelocity;
  racer.along = flat.along();
  racer.dash_power = kDashPower.get<float>(flat.powers()) / kStepsPerDashPower;
  racer.laps_done = kLapsDone.get<std::uint16_t>(flat.meters());
  racer.spell_meters = {kRiderMeter.get<std::uint16_t>(flat.meters()), kPartnerMeter.get<std::uint16_t>(flat.meters())};
  racer.last_word_meter = kLastWordMeter.get<std::uint16_t>(flat.powers());
  return restore_state(flat.state(), racer) && length(racer.position) < kFarthest && abs(racer.along) < kFarthest;
}

std::optional<fb::Moment> moment_of(const RacerView& racer, std::size_t seat, std::uint8_t usual_elevation_frames) {
  const bool is_quiet = racer.events.empty() && racer.jump_frames == 0 && racer.wall_frames == 0;
  if (is_quiet && racer.elevation_frames == usual_elevation_frames) return std::nullopt;
  return fb::Moment{racer.events.bits, static_cast<std::uint8_t>(seat), racer.jump_frames, racer.wall_frames,
                    racer.elevation_frames};
}

bool restore(const fb::Moment& flat, RacerView& racer) {
  racer.events.bits = flat.events() & EventSet::kAllBits;
  racer.jump_frames = flat.jump_frames();
  racer.wall_frames = flat.wall_frames();
  racer.elevation_frames = flat.elevation_frames();
  return true;
}

std::optional<fb::Flight> flight_of(const RacerView& racer, std::size_t seat) {
  const FlightView& flight = racer.flight;
  if (flight == FlightView{}) return std::nullopt;
  const std::uint32_t state = kFlightSeat.put(seat) | kCamera.put(flight.camera) | kAnimation.put(flight.animation);
  return fb::Flight{flight.pitch,      flight.roll,           flight.wing_frames, static_cast<std::uint16_t>(state),
                    flight.wind_level, flight.animation_frame};
}

std::size_t seat_of(const fb::Flight& flat) { return kFlightSeat.get(flat.state()); }

bool restore(const fb::Flight& flat, RacerView& racer) {
  racer.flight = {flat.pitch(),
                  flat.roll(),
                  flat.wing_frames(),
                  flat.wind_level(),
                  kCamera.get<Camera>(flat.state()),
                  kAnimation.get<Animation>(flat.state()),
                  flat.animation_frame()};
  return is_valid(racer.flight.camera) && is_valid(racer.flight.animation);
}

}  // namespace driftlock::wire
