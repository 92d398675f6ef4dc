uniform mat4 matrix;

in vec3 position;
in vec3 normal;
in vec4 colour;

out vec3 place;
out vec3 outward;
out vec4 paint;

void main() {
    place = position;
    outward = normal;
    paint = colour;
    gl_Position = matrix * vec4(position, 1.0);
}
