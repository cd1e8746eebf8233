import{a as o}from"./chunk-XAJDZ5XV.js";import"./chunk-WB6QCPRA.js";import"./chunk-53VETL6X.js";export{o as Resume};
