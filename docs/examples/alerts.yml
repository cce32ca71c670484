# Alert rules for Prometheus. They expect every controller in the job "rioja".
groups:
  - name: rioja
    rules:
      - alert: RiojaBoardDown
        expr: up{job="rioja"} == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: RiojaBoardNotReady
        expr: rioja_ready == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is no working primary or standby. Its /readyz says why."

      - alert: RiojaLoopStuck
        expr: rioja_loop_overdue_seconds > 30
        labels: {severity: critical}
        annotations:
          summary: "A management loop of {{ $labels.instance }} has stopped turning."

      # The second half remembers a chassis of which no board answers any more.
      - alert: RiojaChassisWithoutPrimary
        expr: >
          sum by (chassis) (rioja_primary) == 0
          or (group by (chassis) (max_over_time(rioja_primary[1d])) unless on (chassis) rioja_primary)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Nothing repairs the fabric of {{ $labels.chassis }}."

      - alert: RiojaRegionWithoutCnms
        expr: sum by (region) (rioja_cnms_active) == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Nothing repairs the routes between the chassis of {{ $labels.region }}."

      - alert: RiojaRoutesMissing
        expr: rioja_unrouted_chassis > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} chassis of {{ $labels.region }} lack routes. See 'rioja region'."

      # Both controllers know the chassis's alarms, so this takes the greater count.
      - alert: RiojaAlarm
        expr: max by (chassis, kind) (rioja_alarms) > 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.chassis }} has the alarm {{ $labels.kind }}. See 'rioja alarms'."

      - alert: RiojaPrimaryKeepsChanging
        expr: max by (chassis) (changes(rioja_term[30m])) > 3
        labels: {severity: warning}
        annotations:
          summary: "The primary of {{ $labels.chassis }} keeps changing. See 'rioja events'."

      - alert: RiojaPortErrors
        expr: sum by (port) (increase(rioja_port_errors_total{kind=~"input|output|drop"}[15m])) > 10
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.port }} keeps having errors. See 'rioja errors'."
