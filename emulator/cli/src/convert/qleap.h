/* qleap's debug port: bytes to write, in ROM space. A real QL ignores them. */
#ifndef QLEAP_H
#define QLEAP_H

/* Text for the terminal. A line feed ends a message */
#define QLEAP_LOG (*(volatile unsigned char *)0xBF00)
/* A test's result, which ends a headless run: 0 is a pass */
#define QLEAP_VERDICT (*(volatile unsigned char *)0xBF02)
/* For --lint: the frames that each picture will take, or 0 for no promise */
#define QLEAP_PACE (*(volatile unsigned char *)0xBF03)
/* Any byte: a picture is ready, and the program waits to show it */
#define QLEAP_READY (*(volatile unsigned char *)0xBF04)
/* Any byte: it is shown, and work on the next begins */
#define QLEAP_PICTURE (*(volatile unsigned char *)0xBF05)

#define qleap_log(TEXT) do { \
    const char *qleap_text = (TEXT); \
    while (*qleap_text) QLEAP_LOG = *qleap_text++; \
    QLEAP_LOG = '\n'; \
  } while (0)

#endif
