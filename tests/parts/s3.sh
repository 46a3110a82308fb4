#!/usr/bin/env bash
# Usage: WEED=PROGRAM s3.sh FOLDER PORT. An S3 server on loopback with the bucket `legwork`; prints "S3 is ready".
set -euo pipefail
cd "$1"
export AWS_ACCESS_KEY_ID=legwork AWS_SECRET_ACCESS_KEY=a-key-for-tests
# Its inner ports, from below the range that the system hands out and apart from those of the other parts.
read -r master master_grpc volume volume_grpc filer filer_grpc s3_grpc < <(python3 -c '
import random, socket
ports = (port for port in random.sample(range(12_000, 20_000), 100) if socket.socket().connect_ex(("127.0.0.1", port)))
print(*(next(ports) for _ in range(7)))')

put() {
    curl --fail --silent --max-time 20 --noproxy '*' --output /dev/null --request PUT \
        --header 'x-amz-content-sha256: UNSIGNED-PAYLOAD' \
        --aws-sigv4 aws:amz:us-east-1:s3 --user "$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY" \
        "${@:2}" "http://127.0.0.1:$1"
}
(
    # The server is killed, so it cannot remove its own sockets.
    trap 'rm -f /tmp/seaweedfs-*-{"$master_grpc","$volume_grpc","$filer_grpc","$s3_grpc"}.sock' EXIT
    until put "$2/legwork/probe" --data probe; do
        kill -0 $$ || { tail log; exit; }
        put "$2/legwork" || sleep 0.2
    done
    echo "S3 is ready"
    while kill -0 $$ 2> /dev/null; do sleep 1; done
) &

exec "$WEED" server -dir . -ip 127.0.0.1 -ip.bind 127.0.0.1 -master.peers none -master.telemetry=false \
    -master.volumeSizeLimitMB 16 -volume.max 20 -volume.minFreeSpace 0 \
    -master.port "$master" -master.port.grpc "$master_grpc" -volume.port "$volume" -volume.port.grpc "$volume_grpc" \
    -filer.port "$filer" -filer.port.grpc "$filer_grpc" -filer.localSocket filer.sock \
    -s3 -s3.port "$2" -s3.port.grpc "$s3_grpc" -s3.port.iceberg 0 -s3.localSocket s3.sock > log 2>&1
