import{a as o}from"./chunk-O5MRFT4G.js";import"./chunk-T7GD5CDK.js";import"./chunk-B4XK65VV.js";export{o as TakeHomeDialog};
