import{f as o}from"./chunk-RHNFD4EC.js";import"./chunk-2J5KZA6Q.js";import"./chunk-NVRRIXPV.js";import"./chunk-WB6QCPRA.js";import"./chunk-53VETL6X.js";export{o as LevelPicker};
