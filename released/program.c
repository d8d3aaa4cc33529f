/* A program written against the release. It is built with the released header and with today's. */
#include <string.h>
#include <turnwright.h>

int main(void) {
    /* A change to any function's type fails to compile here. */
    const char *(*version)(void) = turnwright_version;
    turnwright_session *(*open_session)(void) = turnwright_open;
    const char *(*send_request)(turnwright_session *, const char *) = turnwright_send;
    void (*close_session)(turnwright_session *) = turnwright_close;

    turnwright_session *session = open_session();
    int starts = strstr(send_request(session, "{\"do\": \"start\", \"game\": \"boss\"}"), "\"menu\":{") != NULL;
    int moves = strstr(send_request(session, "{\"do\": \"choose\", \"option\": \"attack\"}"), "\"damage\"") != NULL;
    int refuses = strstr(send_request(session, "{"), "\"error\"") != NULL;
    close_session(session);
    close_session(NULL);
    return !(starts && moves && refuses && strlen(version()) > 0);
}
