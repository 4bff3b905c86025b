import { BackSide, Color, Mesh, ShaderMaterial, SphereGeometry } from "three";
import type { Climate } from "./climate";
import { billowTexture } from "./textures";

const VERTEX = /* glsl */ `
  varying vec3 ray;
  void main() {
    ray = position;
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;

const FRAGMENT = /* glsl */ `
  uniform vec3 zenith, horizon, cloud, sunlight, toSun;
  uniform float seconds, overcast;
  uniform sampler2D billows;
  varying vec3 ray;
  void main() {
    vec3 toward = normalize(ray);
    float height = max(toward.y, 0.0);
    vec3 colour = mix(zenith, horizon, exp(-7.0 * height));

    float facing = max(dot(toward, toSun), 0.0);
    float glare = 0.3 * pow(facing, 24.0) + smoothstep(0.9988, 0.9994, facing);
    colour += sunlight * glare * (1.0 - overcast) * smoothstep(0.0, 0.1, height);

    vec2 spot = 0.11 * toward.xz / (height + 0.14) + 0.002 * seconds;
    float density = 0.85 * texture2D(billows, spot).r + 0.15 * texture2D(billows, 4.3 * spot).r;
    float cover = smoothstep(0.55 - 0.3 * overcast, 0.7, density) * smoothstep(0.01, 0.16, height);
    gl_FragColor = vec4(mix(colour, cloud, 0.85 * cover), 1.0);
    #include <colorspace_fragment>
  }`;

const STORM = { zenith: new Color("#2c3650"), horizon: new Color("#8494ab"), cloud: new Color("#59647c") };

// A dome that is drawn last, at the far plane, so that it costs only the pixels that nothing else covers.
export class Sky {
  readonly horizon = new Color();
  readonly mesh: Mesh;
  private readonly uniforms;

  constructor(private readonly climate: Climate) {
    this.uniforms = {
      zenith: { value: new Color() },
      horizon: { value: this.horizon },
      cloud: { value: new Color() },
      sunlight: { value: new Color(climate.sunlight) },
      toSun: { value: climate.toSun },
      seconds: { value: 0 },
      overcast: { value: 0 },
      billows: { value: billowTexture() },
    };
    const shaders = { vertexShader: VERTEX, fragmentShader: FRAGMENT, uniforms: this.uniforms };
    this.mesh = new Mesh(new SphereGeometry(), new ShaderMaterial({ ...shaders, side: BackSide, depthWrite: false }));
    this.mesh.frustumCulled = false;
    this.mesh.renderOrder = 1;
  }

  update(seconds: number, overcast: number): void {
    this.uniforms.seconds.value = seconds;
    this.uniforms.overcast.value = overcast;
    for (const key of ["zenith", "horizon", "cloud"] as const) {
      this.uniforms[key].value.set(this.climate[key]).lerp(STORM[key], overcast);
    }
  }

  dispose(): void {
    this.uniforms.billows.value.dispose();
  }
}
