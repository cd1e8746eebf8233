import{a as o}from"./chunk-DUGUHPHZ.js";import"./chunk-IU52KZUL.js";import"./chunk-CRT6H2UQ.js";import"./chunk-LK3JWA44.js";export{o as Resume};
