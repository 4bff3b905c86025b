#include <doctest/doctest.h>

#include <sys/stat.h>

#include <bit>

#include "shared/files/course.hpp"
#include "tests/support/scratch.hpp"

namespace driftlock {
namespace {

constexpr const char* kCorners = "v 0 0 0\nv 90 0 0\nv 90 0 90\nv 0 0 90\n";

std::string track_with(const std::string& mesh) {
  return "mesh = '" + mesh +
         "'\npath = [[5, 0, 5], [5, 0, 80], [80, 0, 80]]\nsurfaces = { grass = 'offroad', 'Hot Rock' = 'lava' }";
}

LoadedCourse course_of_obj(const std::string& obj) {
  const Scratch scratch;
  scratch.write("m.obj", obj);
  return load_course(scratch.write("t.toml", track_with("m.obj")));
}

TrackData data_of_obj(const std::string& obj) { return course_of_obj(obj).track->data(); }

std::string little_endian(auto number) {
  const auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
  return {bytes.begin(), bytes.end()};
}

// One grass triangle, under a node that scales it by 10, under one that raises it by 2.
std::string gltf_with(const std::string& buffer) {
  return R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
    "nodes":[{"translation":[0,2,0],"children":[1]},{"scale":[10,10,10],"mesh":0}],"materials":[{"name":"grass"}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
    "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36)" +
         buffer + "}]}";
}

std::string triangle_bytes() { return little_endian(std::array<float, 9>{0, 0, 0, 9, 0, 0, 0, 0, 9}); }

std::string glb_bytes() {
  std::string json = gltf_with("");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t value) { return little_endian(static_cast<std::uint32_t>(value)); };
  const std::string chunks = word(json.size()) + "JSON" + json + word(36) + std::string("BIN\0", 4) + triangle_bytes();
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

TEST_CASE("faces keep the mesh's order and their materials' surfaces, and share corners") {
  const TrackData data = data_of_obj(std::string(kCorners) +
                                     "f 1 2 3\nusemtl GRASS\nf 1 3 4\no second\nf 2 3 4\nusemtl Hot Rock\nf 1 2 4\n"
                                     "g third\nusemtl other\nf -4 -3 -2\nl 1 2\nusemtl GRASS\nf 4 3 2\n");
  CHECK(data.vertices == std::vector<Vec3>{{0, 0, 0}, {90, 0, 0}, {90, 0, 90}, {0, 0, 90}});
  CHECK(data.faces == std::vector<Face>{{{0, 1, 2}, Surface::road},
                                        {{0, 2, 3}, Surface::offroad},
                                        {{1, 2, 3}, Surface::offroad},
                                        {{0, 1, 3}, Surface::lava},
                                        {{0, 1, 2}, Surface::road},
                                        {{3, 2, 1}, Surface::offroad}});
}

TEST_CASE("a mesh as people save it gives the clean one's track") {
  const std::string corners = kCorners;
  const TrackData clean = data_of_obj(corners + "usemtl grass\nf 1 2 3\nf 1 3 4\n");
  CHECK(data_of_obj("\xef\xbb\xbf" + corners + "usemtl grass\nf 1 2 3\nf 1 3 4") == clean);
  CHECK(data_of_obj(corners + "usemtl grass\nf 1 2 3 4\n") == clean);
  CHECK(data_of_obj(corners + "g road\n  usemtl grass\n  f 1 2 3 # one\n\tf 1 3 4\n") == clean);
  CHECK(data_of_obj("mtllib gone.mtl\r\nv -0.0 0 0\r\nv 90.0 0 0\r\n\r\nv 9e1 0 90\r\nv 0 0 90\r\nvn 0 1 0\r\n"
                    "usemtl grass \r\nf 1//1 2//1 3//1\r\nf 1//1 3//1 4//1\r\n") == clean);

  const Scratch scratch;
  scratch.write("Sub Földer/M.OBJ", corners + "usemtl grass\nf 1 2 3 4\n");
  CHECK(load_course(scratch.write("t.toml", track_with("sub földer\\m.obj"))).track->data() == clean);
}

TEST_CASE("glTF and GLB meshes are placed by their nodes") {
  const Scratch scratch;
  scratch.write("sub/m.bin", triangle_bytes());
  scratch.write("sub/m.gltf", "\xef\xbb\xbf" + gltf_with(R"(,"uri":"m.bin")"));
  scratch.write("m.glb", glb_bytes());
  for (const char* mesh : {"sub/m.gltf", "m.glb"}) {
    const TrackData data = load_course(scratch.write("t.toml", track_with(mesh))).track->data();
    CHECK(data.vertices == std::vector<Vec3>{{0, 2, 0}, {90, 2, 0}, {0, 2, 90}});
    CHECK(data.faces == std::vector<Face>{{{0, 1, 2}, Surface::offroad}});
  }
  // A server loads the track again when one of these changes.
  std::vector<std::string> files;
  const LoadedCourse course = load_course(scratch.write("t.toml", track_with("sub/m.gltf")));
  files.reserve(course.files.size());
  for (const auto& file : course.files) files.push_back(file.filename());
  CHECK(files == std::vector<std::string>{"m.gltf", "m.bin", "t.toml"});
}

TEST_CASE("nothing outside the track's folder is read") {
  const Scratch scratch;
  const std::string outside = scratch.write("track2/m.obj", std::string(kCorners) + "f 1 2 3\n");
  scratch.write("track2/m.bin", triangle_bytes());
  scratch.write("track/m.gltf", gltf_with(R"(,"uri":"../track2/m.bin")"));
  std::filesystem::create_symlink(outside, scratch.path("track/link.obj"));
  const auto mesh_refusal = [&](const std::string& mesh) {
    return refusal([&] { load_course(scratch.write("track/t.toml", track_with(mesh))); });
  };
  for (const std::string& mesh :
       std::vector<std::string>{"../track2/m.obj", "..\\track2\\m.obj", outside, "link.obj"}) {
    CHECK_HAS(mesh_refusal(mesh), "t.toml:1: mesh: \"" + mesh + "\" is outside the track's folder");
  }
  CHECK_HAS(mesh_refusal("m.gltf"), R"(cannot read "m.gltf")");
  CHECK_HAS(mesh_refusal("none.obj"), R"(there is no file "none.obj")");
  CHECK_HAS(mesh_refusal("m.fbx"), "must be an .obj, .gltf or .glb file");
}

TEST_CASE("a broken mesh is refused with its cause") {
  const auto obj_refusal = [](const std::string& more) { return refusal([&] { course_of_obj(kCorners + more); }); };
  CHECK_HAS(obj_refusal("f 1 2 9\n"), "index out of range");
  CHECK_HAS(obj_refusal("v 0 1e9 0\nf 1 2 5\n"), "outside the limit of 10000 m");
  CHECK_HAS(obj_refusal("v 0 nan 0\nf 1 2 5\n"), "has a vertex at [");
  CHECK_HAS(obj_refusal("l 1 2\n"), "has no faces");
}

TEST_CASE("a surface for a material that the mesh lacks is a warning") {
  const LoadedCourse course = course_of_obj(std::string(kCorners) + "usemtl gras\nf 1 2 3\nusemtl hot rock\nf 1 3 4\n");
  REQUIRE(course.warnings.size() == 1);
  CHECK_HAS(course.warnings[0], R"(t.toml:3: unknown material "grass"; the nearest is "gras")");
}

TEST_CASE("a buffer that is a pipe or a device is refused, and not waited for") {
  const Scratch scratch;
  REQUIRE(mkfifo(scratch.path("pipe.bin").c_str(), 0600) == 0);
  std::filesystem::create_symlink("/dev/zero", scratch.path("zero.bin"));
  const auto buffer_refusal = [&](const std::string& uri) {
    scratch.write("m.gltf", gltf_with(R"(,"uri":")" + uri + '"'));
    return refusal([&] { load_course(scratch.write("t.toml", track_with("m.gltf"))); });
  };
  CHECK_HAS(buffer_refusal("pipe.bin"), R"(there is no file "pipe.bin")");
  for (const char* uri : {"zero.bin", "/dev/zero", "%2Fdev%2Fzero", "%2E%2E/m.bin"})
    CHECK_HAS(buffer_refusal(uri), "is outside the track's folder");
}

TEST_CASE("a numbered copy of a material has its surface unless it is listed itself, quoted or not") {
  const Scratch scratch;
  std::string obj = kCorners;
  for (const char* name : {"grass.001", "Grass.002", "grass.002.001", "grass.1", "Material.001", "Material"})
    obj += std::string("usemtl ") + name + "\nf 1 2 3\n";
  scratch.write("m.obj", obj);
  const std::string track =
      "mesh = 'm.obj'\npath = [[5, 0, 5], [5, 0, 80], [80, 0, 80]]\n[surfaces]\ngrass = 'offroad'\n";
  const LoadedCourse course =
      load_course(scratch.write("t.toml", track + "'grass.002' = 'lava'\nMaterial.001 = 'wall'"));
  std::vector<Surface> surfaces;
  for (const Face& face : course.track->data().faces) surfaces.push_back(face.surface);
  CHECK(surfaces ==
        std::vector{Surface::offroad, Surface::lava, Surface::lava, Surface::road, Surface::wall, Surface::road});
  CHECK(course.warnings.empty());
  for (const char* clash : {"grass.002 = 'lava'", "ice.001 = 'lava'\nice = 'road'"})
    CHECK_HAS(refusal([&] { load_course(scratch.write("t.toml", track + clash)); }), "put it in quotes");
  const std::string repeated = refusal([&] { load_course(scratch.write("t.toml", track + "[surfaces]")); });
  CHECK(repeated.ends_with("cannot redefine existing table 'surfaces'"));
}

TEST_CASE("scale multiplies the mesh and its areas, and not the path") {
  const Scratch scratch;
  scratch.write("m.glb", glb_bytes());
  const LoadedCourse course = load_course(scratch.write("t.toml", "scale = 2\n" + track_with("m.glb")));
  CHECK(course.track->data().vertices == std::vector<Vec3>{{0, 4, 0}, {180, 4, 0}, {0, 4, 180}});
  CHECK(course.drawn_points[1] == Vec3{5, 0, 80});
  CHECK(course.materials.at(0).area == 180 * 180 / 2);
  const auto why = [&](const std::string& track) {
    return refusal([&] { load_course(scratch.write("t.toml", track)); });
  };
  CHECK_HAS(why("scale = 0\n" + track_with("m.glb")), "t.toml:1: scale: must be from");
  CHECK_HAS(why("scale = 2\npath = [[5, 0, 5], [5, 0, 80], [80, 0, 80]]"), "there is no mesh");
}

TEST_CASE("a mesh of two million triangles loads" * doctest::test_suite("slow") * doctest::skip()) {
  constexpr int kSide = 1001;
  std::string obj;
  for (int i = 0; i < kSide * kSide; ++i)
    obj += "v " + std::to_string(i % kSide) + " 0 " + std::to_string(i / kSide) + '\n';
  for (int i = 1; i <= kSide * (kSide - 1); ++i) {
    if (i % kSide == 0) continue;
    obj += 'f';
    for (const int corner : {i, i + 1, i + kSide + 1, i + kSide}) obj += ' ' + std::to_string(corner);
    obj += '\n';
  }
  const LoadedCourse course = course_of_obj(obj);
  CHECK(course.track->data().faces.size() == 2'000'000);
  CHECK(course.track->data().vertices.size() == kSide * kSide);
}

}  // namespace
}  // namespace driftlock
