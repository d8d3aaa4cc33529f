/* Plays the boss through the C library, with bad requests on the way. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "turnwright.h"

static void expect(turnwright_session *session, const char *request, const char *wanted) {
    const char *reply = turnwright_send(session, request);
    if (!strstr(reply, wanted)) {
        fprintf(stderr, "sent:   %s\nwanted: %s\ngot:    %s\n", request ? request : "null", wanted, reply);
        exit(1);
    }
}

int main(void) {
    const char *reckless = "{\"do\": \"choose\", \"option\": \"搏命一击\"}";
    turnwright_session *session = turnwright_open();
    turnwright_session *other = turnwright_open();

    expect(session, reckless, "there is no fight yet");
    expect(session, "{\"do\": \"start\", \"game\": \"boss\", \"params\": {\"boss_hp\": 35}}", "\"skill\":\"dodge\"");
    expect(session, reckless, "\"before\":35,\"after\":15");

    expect(session, "not JSON", "\"kind\":\"bad_input\"");
    expect(session, "\xff", "\"kind\":\"bad_input\"");
    expect(session, "{\"do\": \"choose\", \"option\": 99}", "there is no option 99");
    expect(session, NULL, "is null");
    expect(NULL, reckless, "is null");
    expect(other, reckless, "there is no fight yet");

    expect(session, "{\"do\": \"solve\"}", "\"status\":\"optimal\"");
    expect(session, reckless, "\"result\":{\"winner\":\"player\"");
    expect(session, "{\"do\": \"undo\"}", "\"result\":null");
    expect(session, "{\"do\": \"save\", \"compact\": true}", "{\"log\":");

    turnwright_close(session);
    turnwright_close(other);
    turnwright_close(NULL);
    printf("%s\n", turnwright_version());
    return 0;
}
