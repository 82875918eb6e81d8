#!/bin/sh
# Prints the words of a voice note, with ffmpeg and whisper.cpp. docs/operations.md says how to use it.
set -eu

# Voice notes are Ogg Opus, which a usual build of whisper-cli does not read. The list of formats
# keeps ffmpeg from following a playlist that somebody sends as a voice note.
ffmpeg -nostdin -loglevel error -format_whitelist ogg,mp3,mov,wav,flac,matroska \
  -i "$1" -ar 16000 -ac 1 -c:a pcm_s16le "$1.wav"

exec whisper-cli --model ggml-base.bin --language auto --no-timestamps --no-prints --file "$1.wav"
