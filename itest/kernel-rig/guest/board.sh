# Runs a real board beside an etcd of its own, and gives it the site. It never ends.
for module in rapidio twin_mport rio_mport_cdev; do insmod /modules/$module.ko; done

./etcd --data-dir /tmp/etcd --logger zap --log-level error \
  --listen-peer-urls http://127.0.0.1:2380 --initial-advertise-peer-urls http://127.0.0.1:2380 \
  --listen-client-urls http://127.0.0.1:2379 --advertise-client-urls http://127.0.0.1:2379 \
  --initial-cluster default=http://127.0.0.1:2380 &

token=known-only-inside-this-throwaway-guest
printf %s $token | sha256sum >/tmp/token.sha256
release/bin/rioja-board board.json &
board=$!

# The rioja command would need a second emulated JVM.
apply() {
  {
    printf '%s\r\n' 'PUT /api/v1/site?file=chassis.yaml HTTP/1.0' "Authorization: Bearer $token" \
      'Content-Type: application/yaml' "Content-Length: $(wc -c <chassis.yaml)" ''
    cat chassis.yaml
  } | nc 127.0.0.1 8080 2>/dev/null
}

until apply >/tmp/answer && grep -q '^HTTP/1.. 200' /tmp/answer; do
  head -1 /tmp/answer
  kill -0 $board
  sleep 5
done
wait $board
