uniform vec3 eye;
// The colour that far things fade to, and the distance at which most of that has happened.
uniform vec4 haze;
// The character's feet and the shadow's radius, and the height of the ground below them.
uniform vec4 shadow;
uniform float shadow_floor;
// The middle of the character, and the radius of the window through what is in front of it.
uniform vec4 cutaway;
uniform float opacity;

in vec3 place;
in vec3 outward;
// Its alpha is the finish: 1 has a grid, 0.5 is plain and 0 glows.
in vec4 paint;

out vec4 pixel;

const vec3 SUN = vec3(0.40, 0.82, 0.41);

// Lines a metre apart, which fade where they would crowd.
float grid(vec3 normal) {
    vec3 width = fwidth(place) + 1e-5;
    vec3 lines = 1.0 - min(abs(fract(place - 0.5) - 0.5) / width, 1.0);
    lines *= step(abs(normal), vec3(0.7)) * (1.0 - smoothstep(0.1, 0.4, width));
    return max(lines.x, max(lines.y, lines.z));
}

// It falls straight down, so that it shows where a jump will land.
float shade(vec3 normal) {
    float across = length(place.xz - shadow.xz) / shadow.w;
    float is_between = step(shadow_floor - shadow.w * 1.5, place.y) * step(place.y, shadow.y + shadow.w);
    return (1.0 - smoothstep(0.7, 1.0, across)) * is_between * step(0.3, normal.y);
}

// The window's edge is dithered, so that nothing needs sorting.
bool is_cut_away() {
    vec3 sight = cutaway.xyz - eye;
    float along = dot(place - eye, sight) / dot(sight, sight);
    float off = length(place - eye - sight * along) / max(along, 1e-3);
    float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.0058))));
    bool is_in_front = dot(place.xz - cutaway.xz, sight.xz) < 0.0 && place.y > shadow.y + 0.1;
    return is_in_front && off < cutaway.w * (1.0 - 0.15 * noise);
}

void main() {
    vec3 normal = normalize(outward);
    // Both sides of a triangle block, so both are lit.
    normal *= gl_FrontFacing ? 1.0 : -1.0;
    float lines = grid(normal) * step(0.75, paint.a);
    vec3 light = vec3(0.36, 0.38, 0.46) + vec3(0.58, 0.54, 0.46) * max(dot(normal, SUN), 0.0) + 0.06 * normal.y;
    light *= paint.a > 0.75 ? 0.8 : 1.15;
    light *= (1.0 + 0.2 * lines) * (1.0 - 0.55 * shade(normal));
    vec3 colour = paint.rgb * mix(vec3(1.0), light, step(0.25, paint.a));
    float depth = length(eye - place) / haze.a;
    pixel = vec4(mix(haze.rgb, colour, exp(-depth * depth)), 1.0) * opacity;
    // Last, since the grid needs its neighbours.
    if (paint.a > 0.25 && is_cut_away()) discard;
}
