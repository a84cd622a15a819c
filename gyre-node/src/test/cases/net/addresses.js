const net = require('net');

const texts = ['1.2.3.4', '01.2.3.4', '1.2.3.256', '1.2.3', '::', '::1', '1::2::3', '::ffff:1.2.3.4', 'fe80::1%eth0'];
texts.push('1:2:3:4:5:6:7:8', '1:2:3:4:5:6:7::', '1:2:3:4:5:6:7:8:9', '12345::', ':1', '1.2.3.4::', '', undefined);
console.log(texts.map(net.isIP).join(' '));

for (const address of ['2001:DB8:0:0:1:0:0:1', '0:0:0:0:0:ffff:102:304', '1:0:2:3:4:5:6:7']) {
  console.log(new net.SocketAddress({ address, family: 'ipv6', port: 1 }).toJSON());
}
console.log(net.SocketAddress.parse('[::1]:8080').address, net.SocketAddress.parse('name:1'));

const list = new net.BlockList();
list.addAddress('1.1.1.1');
list.addRange('10.0.0.5', '10.0.1.5');
list.addSubnet('2001:db8::', 33, 'ipv6');
console.log(list.rules);
console.log(['1.1.1.1', '10.0.0.255', '10.0.1.6', 'junk'].map((address) => list.check(address)));
console.log(['::ffff:1.1.1.1', '2001:db8:7fff::', '2001:db8:8000::'].map((address) => list.check(address, 'ipv6')));
