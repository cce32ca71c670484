# Lets Linux enumerate the fabric, and lists what it found.
insmod /modules/rapidio.ko hdid=0
for module in twin_mport idt_gen2 idt_gen3 rio-scan; do insmod /modules/$module.ko; done
echo 0 >/sys/bus/rapidio/scan

for device in /sys/bus/rapidio/devices/*; do
  kind=$(echo "${device##*/}" | cut -d: -f2)
  echo device: $kind $(readlink "$device/driver" | sed "s,.*/,,")
done
echo "unanswered: $(cat /sys/module/twin_mport/parameters/n_failed)"
# Some complaints, such as a lock that stays held, rank too low to reach the console.
dmesg | sed -n '/enumerate master port/d; /RIO:/p'

insmod /modules/rio_mport_cdev.ko
probe close
