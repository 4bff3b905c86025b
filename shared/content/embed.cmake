# Writes each of TRACKS into OUTPUT as an EmbeddedTrack.
file(WRITE ${OUTPUT} "")
foreach(track IN LISTS TRACKS)
  cmake_path(GET track STEM name)
  file(READ "${track}" text)
  file(APPEND ${OUTPUT} "EmbeddedTrack{\"${name}\", R\"embedded_track(${text})embedded_track\"},\n")
endforeach()
