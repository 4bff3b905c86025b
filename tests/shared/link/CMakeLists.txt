driftlock_test(link SOURCES address_test.cpp cipher_test.cpp handshake_test.cpp link_test.cpp USES driftlock::fake)
